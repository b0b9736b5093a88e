// Sort, scan and select: CUB on the GPU, threads on the CPU.
#pragma once

#include "compute/backend/executor.hpp"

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
/// Either may come back in another buffer. Wide values need wide keys.
void sortByKey(const Executor& executor, Words& keys, Words& values, int bits);

/// Replaces each count with the sum of those before it, and gives the sum of all.
Index exclusiveSum(const Executor& executor, const Buffer<Index>& counts);

/// The positions of the ones among zeros and ones, ascending.
Buffer<Index> positionsOfOnes(const Executor& executor, const Buffer<std::uint8_t>& flags);

}  // namespace warplens
