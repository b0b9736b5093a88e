#pragma once

#include "compute/backend/launch.cuh"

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
  /// Where this thread adds to a slot.
  using Cell = unsigned;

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
    const unsigned cell = cellOf(slot);
    if (const unsigned high = addLowHalf(cell, amount); high != 0) atomicAdd(words() + cells_ + cell, high);
  }

  [[nodiscard]] __device__ Cell cellOf(Index slot) const {
    return static_cast<unsigned>(slot) * cellsPerSlot() + (threadIdx.x & (cellsPerSlot() - 1));
  }

  /// Adds to the slots that lie `offset` after those of `cells`. It has no branch between its atomics, so
  /// none waits for the one before.
  template <int Count>
  __device__ void addEach(const Packet<Cell, Count>& cells, int offset,
                          const Packet<Index, Count>& amounts) const {
    if (totals_.replicas == 0) {
#pragma unroll
      for (int i = 0; i < Count; ++i) {
        if (amounts[i] != 0) addToTotal(totals_.data + cells[i] + offset, amounts[i]);
      }
      return;
    }
    const unsigned shift = offset * totals_.replicas;
    Packet<unsigned, Count> highs;
#pragma unroll
    for (int i = 0; i < Count; ++i) highs[i] = addLowHalf(cells[i] + shift, amounts[i]);
#pragma unroll
    for (int i = 0; i < Count; ++i) atomicAdd(words() + cells_ + shift + cells[i], highs[i]);
  }

  /// Likewise adds 1 or 0, to slots that the kernel adds nothing else to. A block's count needs no high half.
  template <int Count>
  __device__ void countEach(const Packet<Cell, Count>& cells, int offset,
                            const Packet<bool, Count>& counts) const {
#pragma unroll
    for (int i = 0; i < Count; ++i) {
      if (totals_.replicas > 0) {
        atomicAdd(words() + offset * totals_.replicas + cells[i], counts[i] ? 1U : 0U);
      } else if (counts[i]) {
        addToTotal(totals_.data + cells[i] + offset, 1);
      }
    }
  }

  __device__ void flush() const {
    __syncthreads();
    if (totals_.replicas == 0) return;
    const auto slots = static_cast<unsigned>(totals_.slots);
    for (unsigned slot = threadIdx.x; slot < slots; slot += blockDim.x) {
      std::uint64_t sum = 0;
      // Each lane starts at another copy, and so in another bank.
      for (unsigned copy = 0; copy < cellsPerSlot(); ++copy) {
        const unsigned cell = slot * cellsPerSlot() + ((copy + slot) & (cellsPerSlot() - 1));
        sum += (std::uint64_t{words()[cells_ + cell]} << 32) | words()[cell];
      }
      if (sum != 0) addToTotal(totals_.data + slot, static_cast<Index>(sum));
    }
  }

 private:
  /// All low halves, then all high halves.
  __device__ static unsigned* words() {
    extern __shared__ unsigned blockSumWords[];
    return blockSumWords;
  }

  [[nodiscard]] __device__ unsigned cellsPerSlot() const { return std::max(totals_.replicas, 1); }

  /// A 64-bit atomic on shared memory is a compare-and-swap loop, so the halves are added apart. Gives the
  /// high half, with the carry.
  [[nodiscard]] __device__ static unsigned addLowHalf(unsigned cell, Index amount) {
    const unsigned before = atomicAdd(words() + cell, static_cast<unsigned>(amount));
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
