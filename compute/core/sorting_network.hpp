// Batcher's odd-even merge sort of a few keys. It has no branch, the keys stay in registers, and the compiler
// drops the comparisons whose results are not used.
#pragma once

#include <algorithm>
#include <array>

#include "base/portable.hpp"

namespace warplens::network {

template <std::size_t First, std::size_t Count, std::size_t Step, class Key, std::size_t Size>
WARPLENS_HD std::array<Key, Count> slice(const std::array<Key, Size>& keys) {
  std::array<Key, Count> part{};
  if constexpr (Count > 0) {
    WARPLENS_UNROLL
    for (std::size_t i = 0; i < Count; ++i) part[i] = keys[First + i * Step];
  }
  return part;
}

/// Both must be sorted.
template <class Key, std::size_t Left, std::size_t Right>
WARPLENS_HD std::array<Key, Left + Right> merged(const std::array<Key, Left>& left,
                                                 const std::array<Key, Right>& right) {
  if constexpr (Left == 0) {
    return right;
  } else if constexpr (Right == 0) {
    return left;
  } else if constexpr (Left == 1 && Right == 1) {
    return {std::min(left[0], right[0]), std::max(left[0], right[0])};
  } else {
    const auto evens = merged(slice<0, (Left + 1) / 2, 2>(left), slice<0, (Right + 1) / 2, 2>(right));
    const auto odds = merged(slice<1, Left / 2, 2>(left), slice<1, Right / 2, 2>(right));
    std::array<Key, Left + Right> all{evens.front()};
    all.back() = evens.size() == odds.size() ? odds.back() : evens.back();
    WARPLENS_UNROLL
    for (std::size_t i = 0; i < (Left + Right - 1) / 2; ++i) {
      all[2 * i + 1] = std::min(odds[i], evens[i + 1]);
      all[2 * i + 2] = std::max(odds[i], evens[i + 1]);
    }
    return all;
  }
}

template <class Key, std::size_t Size>
WARPLENS_HD std::array<Key, Size> sorted(const std::array<Key, Size>& keys) {
  if constexpr (Size == 1) {
    return keys;
  } else {
    return merged(sorted(slice<0, Size / 2, 1>(keys)), sorted(slice<Size / 2, Size - Size / 2, 1>(keys)));
  }
}

}  // namespace warplens::network
