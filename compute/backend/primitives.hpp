// Sort, scan and select: CUB on the GPU, threads on the CPU.
#pragma once

#include "compute/backend/executor.hpp"
#include "compute/core/batch.hpp"

namespace warplens {

/// A Words as a rule sees it.
struct WordsView {
  void* data = nullptr;
  bool wide = false;

  [[nodiscard]] WARPLENS_HD std::uint64_t get(Index i) const {
    return wide ? static_cast<std::uint64_t*>(data)[i] : static_cast<std::uint32_t*>(data)[i];
  }

  WARPLENS_HD void set(Index i, std::uint64_t word) const {
    if (wide) {
      static_cast<std::uint64_t*>(data)[i] = word;
    } else {
      static_cast<std::uint32_t*>(data)[i] = static_cast<std::uint32_t>(word);
    }
  }

  [[nodiscard]] WARPLENS_HD Batch<std::uint64_t> getBatch(Index batch, Index size) const {
    if (wide) return loadPacket(static_cast<const std::uint64_t*>(data), batch, size);
    return mapBatch(loadPacket(static_cast<const std::uint32_t*>(data), batch, size),
                    [](std::uint32_t word) { return std::uint64_t{word}; });
  }

  WARPLENS_HD void setQuad(Index quad, Index size, const Quad<std::uint64_t>& words) const {
    if (wide) {
      storePacket(static_cast<std::uint64_t*>(data), quad, size, words);
    } else {
      storePacket(static_cast<std::uint32_t*>(data), quad, size,
                  mapBatch(words, [](std::uint64_t word) { return static_cast<std::uint32_t>(word); }));
    }
  }
};

/// Unsigned integers of 64 bits if `wide`, else 32. A sort's time goes with the bytes that it moves.
struct Words {
  Buffer<std::byte> bytes;
  bool wide = false;

  static Words allocate(const Executor& executor, Index size, bool wide) {
    return {executor.allocate<std::byte>(size * (wide ? 8 : 4)), wide};
  }

  [[nodiscard]] Index size() const { return bytes.size() / (wide ? 8 : 4); }
  [[nodiscard]] WordsView view() const { return {bytes.data(), wide}; }
};

/// Stable radix sort of both arrays by the lowest `bits` bits of the keys, which have no higher ones.
/// Either may come back in another buffer. Wide values need wide keys. Without values, the keys are
/// sorted alone.
void sortByKey(const Executor& executor, Words& keys, Words& values, int bits);

/// Replaces each count with the sum of those before it, and gives the sum of all.
Index exclusiveSum(const Executor& executor, const Buffer<Index>& counts);

/// Of bits.
Index countOnes(const Executor& executor, const Buffer<std::uint64_t>& words);

/// The positions of the ones among zeros and ones, ascending.
Buffer<Index> positionsOfOnes(const Executor& executor, const Buffer<std::uint8_t>& flags);

}  // namespace warplens
