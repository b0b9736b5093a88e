#include "compute/backend/launch.cuh"
#include "compute/histogram/binning.hpp"

namespace warplens::cuda {
namespace {

/// Calls `count(slot)` for this thread's share of the values, read 16 bytes at a time.
template <class T, class Count>
__device__ void forEachSlot(const ArrayView& values, const Binning& binning, const Count& count) {
  constexpr int perPacket = 16 / sizeof(T);
  constexpr int inFlight = 2;
  using Values = Packet<T, perPacket>;

  // Only integers have validity bits, and those with any take the plain loop below.
  const Index packets = values.validBits == nullptr ? values.size / perPacket : 0;
  const Index rounds = packets / inFlight;
  for (Index round = threadIndex(); round < rounds; round += threadCount()) {
    Values loaded[inFlight];
#pragma unroll
    for (int load = 0; load < inFlight; ++load) loaded[load] = values.typed<Values>()[round + load * rounds];
#pragma unroll
    for (const Values& packet : loaded) {
#pragma unroll
      for (const T stored : packet.values) count(binning.slotOf(stored));
    }
  }
  for (Index i = rounds * inFlight * perPacket + threadIndex(); i < values.size; i += threadCount()) {
    count(values.isValid(i) ? binning.slotOf(values.typed<T>()[i]) : binning.missingSlot());
  }
}

/// 32-bit counters suffice: no card holds 2^32 values for each of its resident blocks.
template <class T>
__global__ __launch_bounds__(blockSize) void countInSharedMemory(ArrayView values, Binning binning,
                                                                 int replicas, Index* totals) {
  extern __shared__ unsigned counters[];
  for (unsigned cell = threadIdx.x; cell < binning.slots() * static_cast<unsigned>(replicas);
       cell += blockSize) {
    counters[cell] = 0;
  }
  __syncthreads();

  unsigned* const ofLane = counters + (threadIdx.x & (replicas - 1));
  forEachSlot<T>(values, binning, [&](int slot) {
    const int cell = slot * replicas;
    atomicAdd(ofLane + cell, 1);
  });
  __syncthreads();

  for (int slot = static_cast<int>(threadIdx.x); slot < binning.slots(); slot += blockSize) {
    Index sum = 0;
    for (int replica = 0; replica < replicas; ++replica) sum += counters[slot * replicas + replica];
    if (sum != 0) addToTotal(totals + slot, sum);
  }
}

__global__ __launch_bounds__(blockSize) void countInGlobalMemory(ArrayView values, Binning binning,
                                                                 Index* totals) {
  for (Index i = threadIndex(); i < values.size; i += threadCount()) {
    addToTotal(totals + binning.slotAt(values, i), 1);
  }
}

}  // namespace

std::vector<Index> countSlots(const Executor& executor, const ArrayView& values, const Binning& binning) {
  const auto totals = executor.filled<Index>(binning.slots());
  const Index tableBytes = binning.slots() * Index{sizeof(unsigned)};
  if (const int replicas = replicasFor(tableBytes); replicas > 0) {
    const auto kernel = visitScalar(values.type, []<class T>(T) { return countInSharedMemory<T>; });
    const Index sharedBytes = replicas * tableBytes;
    kernel<<<residentBlocks(kernel, values.size, sharedBytes), blockSize, sharedBytes, executor.stream()>>>(
        values, binning, replicas, totals.data());
  } else {
    countInGlobalMemory<<<residentBlocks(countInGlobalMemory, values.size, 0), blockSize, 0,
                          executor.stream()>>>(values, binning, totals.data());
  }
  checkLaunch();
  return executor.download(totals);
}

}  // namespace warplens::cuda
