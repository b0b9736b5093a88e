// The GPU side of cells.hpp. A block keeps the cells in shared memory if they fit there.
#pragma once

#include "compute/backend/loops.cuh"
#include "compute/groupby/cells.hpp"

namespace warplens::groupby {

inline constexpr int stagingThreads = 1024;

/// These cells have 32 bits. The thread that sees one wrap around makes up for that in the totals.
struct StagedDigitCells {
  int* ofLane;
  int replicas;
  Index* totals;

  __device__ void add(int first, const Digits& digits) const {
    Digits wraps;
    int anyWraps = 0;
#pragma unroll
    for (int i = 0; i < digitsAtOnce; ++i) {
      const int word = (first + i) * replicas;
      const int before = atomicAdd(ofLane + word, digits[i]);
      const auto after = static_cast<int>(static_cast<unsigned>(before) + digits[i]);
      wraps[i] = (before ^ after) & (digits[i] ^ after);
      anyWraps |= wraps[i];
    }
    if (anyWraps >= 0) return;
#pragma unroll
    for (int i = 0; i < digitsAtOnce; ++i) {
      if (wraps[i] < 0) cuda::addToTotal(totals + first + i, (digits[i] < 0 ? -1 : 1) * (Index{1} << 32));
    }
  }
};

template <class Rule>
__global__ __launch_bounds__(stagingThreads) void addStagedDigits(Index begin, Index end, Rule rule,
                                                                  int cells, int replicas, Index* totals) {
  extern __shared__ int stagedDigits[];
  const auto thread = static_cast<int>(threadIdx.x);
  for (int word = thread; word < cells * replicas; word += stagingThreads) stagedDigits[word] = 0;
  __syncthreads();
  const StagedDigitCells staged{stagedDigits + (thread & (replicas - 1)), replicas, totals};
  for (Index batch = begin + cuda::threadIndex(); batch < end; batch += cuda::threadCount())
    rule(batch, staged);
  __syncthreads();

  for (int cell = thread; cell < cells; cell += stagingThreads) {
    Index sum = 0;
    // Each lane starts at another copy, and so in another bank.
    for (int copy = 0; copy < replicas; ++copy)
      sum += stagedDigits[cell * replicas + ((copy + cell) & (replicas - 1))];
    if (sum != 0) cuda::addToTotal(totals + cell, sum);
  }
}

/// Neighbouring lanes take the same rows and a digit each, so that a row's atomics travel as one request. A
/// run of rows with the same cells is added up first.
struct LaneDigitCells {
  int place;
  Index* totals;
  int pendingCell = 0;
  Index pending = 0;

  __device__ void add(int first, const Digits& digits) {
    if (first != pendingCell) flush();
    pendingCell = first;
#pragma unroll
    for (int i = 0; i < digitsAtOnce; ++i) pending += i == place ? digits[i] : 0;
  }

  __device__ void flush() {
    if (pending != 0) cuda::addToTotal(totals + pendingCell + place, pending);
    pending = 0;
  }
};

template <class Rule>
__global__ __launch_bounds__(cuda::blockSize) void addDigitsByLane(Index begin, Index end, Rule rule,
                                                                   Index* totals) {
  LaneDigitCells cells{static_cast<int>(threadIdx.x % digitsAtOnce), totals};
  const Index step = cuda::threadCount() / digitsAtOnce;
  for (Index batch = begin + cuda::threadIndex() / digitsAtOnce; batch < end; batch += step)
    rule(batch, cells);
  cells.flush();
}

template <class Kernel>
unsigned stagingBlocks(Kernel kernel, Index batches, Index sharedBytes) {
  cuda::check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                   static_cast<int>(cuda::gpu().sharedBytes)));
  return cuda::residentBlocks(kernel, batches, sharedBytes, stagingThreads);
}

template <class Rule>
void addDigitsOnGpu(const Executor& executor, Index batches, const Rule& rule, const Buffer<Index>& cells) {
  const Index room = cuda::gpu().sharedBytes;
  const Index tableBytes = cells.size() * Index{sizeof(int)};
  // With a copy for each lane no bank is hit twice, but the loads need the rest of that memory as their
  // cache.
  int replicas = cuda::lanesPerWarp;
  while (replicas > 1 && replicas * tableBytes > room / 2) replicas /= 2;
  cuda::launchInRanges(executor, batches, batchSize, [&](Index begin, Index end) {
    if (tableBytes > room) {
      const auto kernel = addDigitsByLane<Rule>;
      kernel<<<cuda::residentBlocks(kernel, (end - begin) * digitsAtOnce, 0), cuda::blockSize, 0,
               executor.stream()>>>(begin, end, rule, cells.data());
    } else {
      const auto kernel = addStagedDigits<Rule>;
      const Index bytes = replicas * tableBytes;
      kernel<<<stagingBlocks(kernel, end - begin, bytes), stagingThreads, bytes, executor.stream()>>>(
          begin, end, rule, static_cast<int>(cells.size()), replicas, cells.data());
    }
  });
}

struct StagedLeastCells {
  std::uint64_t* cells;

  __device__ void lower(int cell, std::uint64_t word) const {
    const ::cuda::atomic_ref<std::uint64_t, ::cuda::thread_scope_block> least(cells[cell]);
    if (word < least.load(relaxed)) least.fetch_min(word, relaxed);
  }
};

/// `staged` is the number of cells, or 0 if they do not fit shared memory.
template <class Rule>
__global__ __launch_bounds__(stagingThreads) void lowerCells(Index begin, Index end, Rule rule, int staged,
                                                             LeastCells common) {
  extern __shared__ std::uint64_t stagedLeast[];
  const auto thread = static_cast<int>(threadIdx.x);
  for (int cell = thread; cell < staged; cell += stagingThreads) stagedLeast[cell] = ~std::uint64_t{0};
  __syncthreads();
  for (Index batch = begin + cuda::threadIndex(); batch < end; batch += cuda::threadCount()) {
    if (staged > 0) {
      rule(batch, StagedLeastCells{stagedLeast});
    } else {
      rule(batch, common);
    }
  }
  __syncthreads();
  for (int cell = thread; cell < staged; cell += stagingThreads) common.lower(cell, stagedLeast[cell]);
}

template <class Rule>
void keepLeastOnGpu(const Executor& executor, Index batches, const Rule& rule,
                    const Buffer<std::uint64_t>& cells) {
  const bool fits = cells.bytes() <= cuda::gpu().sharedBytes;
  const Index bytes = fits ? cells.bytes() : 0;
  const auto kernel = lowerCells<Rule>;
  cuda::launchInRanges(executor, batches, batchSize, [&](Index begin, Index end) {
    kernel<<<stagingBlocks(kernel, end - begin, bytes), stagingThreads, bytes, executor.stream()>>>(
        begin, end, rule, fits ? static_cast<int>(cells.size()) : 0, LeastCells{cells.data()});
  });
}

}  // namespace warplens::groupby
