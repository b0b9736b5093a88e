// Lists of rows and keys in as few bytes as they need.
#pragma once

#include "compute/backend/primitives.hpp"

namespace warplens {

/// Tells whether the numbers below `count` take wide words.
constexpr bool needsWideWords(Index count) {
  return count > Index{1} << 32;
}

/// These two share the memory that they are given.
inline Words wordsOf(const Buffer<Index>& rows) {
  return {rows.as<std::byte>(), true};
}

inline Array arrayOf(const Words& words) {
  return {words.wide ? ScalarType::uint64 : ScalarType::uint32, words.bytes};
}

/// Gives the numbers from 0 up to `size`.
Words countingWords(const Executor& executor, Index size);

Words copyWords(const Executor& executor, const Words& words, bool wide);

/// Gives this rank's elements at `rows`, in that order.
Array gather(const Executor& executor, const Array& array, const Words& rows);

/// Gives where each key is among this rank's sorted words, or where it would be.
std::vector<Range> equalRanges(const Executor& executor, const Words& sorted,
                               const std::vector<std::uint64_t>& keys);

/// Gives, for each rank, the stretch of some ascending rows that it holds.
std::vector<Range> rangesByHolder(const Executor& executor, const Words& ascending, const Partition& rows);

/// It is collective; see exchange.hpp.
Words exchangeRanges(const Executor& executor, const Words& words, const std::vector<Range>& outgoing);

}  // namespace warplens
