#pragma once

#include "compute/backend/launch.cuh"
#include "compute/core/batch.hpp"

namespace warplens::cuda {

/// 64-bit sums in global memory, and how a block is to stage them.
struct Totals {
  Index* data;
  Index slots;
  int replicas;

  /// The kernel may have `otherBytes` of shared memory for its own use, up to 16 KiB.
  Totals(Index* sums, Index count, Index otherBytes = 0)
      : data(sums),
        slots(count),
        replicas(count * 8 + otherBytes > sharedBytesLimit ? 0 : replicasFor(count * 8)) {}

  [[nodiscard]] Index sharedBytes() const { return slots * replicas * 8; }
};

/// A block's share of some Totals, gathered in shared memory if it fits.
/// All threads of the block construct it and flush it together.
class BlockSums {
 public:
  __device__ explicit BlockSums(const Totals& totals)
      : totals_(totals), cells_(static_cast<unsigned>(totals.slots) * totals.replicas) {
    for (unsigned word = threadIdx.x; word < 2 * cells_; word += blockDim.x) words()[word] = 0;
    __syncthreads();
  }

  __device__ void add(Index slot, Index amount) const {
    if (totals_.replicas == 0) {
      addToTotal(totals_.data + slot, amount);
      return;
    }
    const Cell low = cellOf(static_cast<unsigned>(slot));
    if (const unsigned high = addLowHalf(low, amount); high != 0)
      atomicAdd(wordAt(low + cells_ * wordSize), high);
  }

  /// Calls `use(runs)`, for a thread that adds to the slots after each of four. `runs.add(offset, amounts)`
  /// does so. `runs.count(offset)` adds 1, to slots that the kernel adds nothing else to.
  template <class Use>
  __device__ void from(const Quad<unsigned>& slots, const Use& use) const {
    if (totals_.replicas == 0) {
      use(GlobalRuns{mapBatch(slots, [&](unsigned slot) { return totals_.data + slot; })});
    } else {
      use(StagedRuns{mapBatch(slots, [&](unsigned slot) { return cellOf(slot); }),
                     totals_.replicas * wordSize, cells_ * wordSize});
    }
  }

  __device__ void flush() const {
    __syncthreads();
    if (totals_.replicas == 0) return;
    const auto slots = static_cast<unsigned>(totals_.slots);
    const unsigned replicas = totals_.replicas;
    for (unsigned slot = threadIdx.x; slot < slots; slot += blockDim.x) {
      std::uint64_t sum = 0;
      // Each lane starts at another copy, and so in another bank.
      for (unsigned copy = 0; copy < replicas; ++copy) {
        const unsigned cell = slot * replicas + ((copy + slot) & (replicas - 1));
        sum += (std::uint64_t{words()[cells_ + cell]} << 32) | words()[cell];
      }
      if (sum != 0) addToTotal(totals_.data + slot, static_cast<Index>(sum));
    }
  }

 private:
  /// The address of a word in shared memory. A pointer would cost an instruction more for each atomic.
  using Cell = unsigned;
  static constexpr unsigned wordSize = sizeof(unsigned);

  struct GlobalRuns {
    Quad<Index*> starts;

    __device__ void add(int offset, const Quad<Index>& amounts) const {
#pragma unroll
      for (int i = 0; i < quadSize; ++i) addToTotal(starts[i] + offset, amounts[i]);
    }

    __device__ void count(int offset) const { add(offset, {1, 1, 1, 1}); }
  };

  struct StagedRuns {
    Quad<Cell> starts;
    unsigned toNextSlot;
    unsigned toHighHalf;

    /// There is no branch between the atomics, so none waits for the one before.
    __device__ void add(int offset, const Quad<Index>& amounts) const {
      const unsigned low = offset * toNextSlot;
      Quad<unsigned> highs;
#pragma unroll
      for (int i = 0; i < quadSize; ++i) highs[i] = addLowHalf(starts[i] + low, amounts[i]);
#pragma unroll
      for (int i = 0; i < quadSize; ++i) atomicAdd(wordAt(starts[i] + toHighHalf + low), highs[i]);
    }

    /// A block's count needs no high half.
    __device__ void count(int offset) const {
#pragma unroll
      for (const Cell start : starts.values) atomicAdd(wordAt(start + offset * toNextSlot), 1);
    }
  };

  /// All low halves, then all high halves.
  __device__ static unsigned* words() {
    extern __shared__ unsigned blockSumWords[];
    return blockSumWords;
  }

  /// Where this thread adds the low half.
  [[nodiscard]] __device__ Cell cellOf(unsigned slot) const {
    const unsigned replicas = totals_.replicas;
    const auto first = static_cast<Cell>(__cvta_generic_to_shared(words() + (threadIdx.x & (replicas - 1))));
    return first + slot * (replicas * wordSize);
  }

  __device__ static unsigned* wordAt(Cell cell) {
    return static_cast<unsigned*>(__cvta_shared_to_generic(cell));
  }

  /// A 64-bit atomic on shared memory is a compare-and-swap loop, so the halves are added apart. Gives the
  /// high half, with the carry.
  [[nodiscard]] __device__ static unsigned addLowHalf(Cell cell, Index amount) {
    const unsigned before = atomicAdd(wordAt(cell), static_cast<unsigned>(amount));
    return static_cast<unsigned>((static_cast<std::uint64_t>(amount) + before) >> 32);
  }

  Totals totals_;
  unsigned cells_;
};

/// Launches `kernel(totals, arguments...)`, which adds to the totals through a BlockSums, for `count`
/// threads' worth of work.
template <int Threads = blockSize, class Kernel, class... Arguments>
void launchSumming(cudaStream_t stream, Kernel kernel, Index count, const Totals& totals,
                   const Arguments&... arguments) {
  // Blocks end at different times. Further ones keep the card busy, and cost little if there are few sums.
  const Index waves = totals.slots <= Threads ? 4 : 1;
  const unsigned blocks =
      blocksFor(count, waves * residentBlocks(kernel, count, totals.sharedBytes(), Threads), Threads);
  kernel<<<blocks, Threads, totals.sharedBytes(), stream>>>(totals, arguments...);
  checkLaunch();
}

}  // namespace warplens::cuda
