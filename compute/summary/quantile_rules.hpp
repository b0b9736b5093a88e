#pragma once

#include <tuple>

#include "compute/core/float_bits.hpp"
#include "compute/core/selection.hpp"
#include "compute/core/sort_keys.hpp"

namespace warplens::summary {

/// Gives a finite key that starts with one of a few prefixes a place, by that prefix and its next digit.
struct PlaceByDigit {
  /// The tables of the quartiles' six ranks fit a GPU block's shared memory, and so does the one table of the
  /// first digit, which may therefore be wider.
  static constexpr int mostPrefixes = 6;
  static constexpr int laterDigitBits = 10;
  static constexpr int firstDigitBits = 12;

  SortKeys keys;
  RowFilter rows;
  /// The bits after the digit, and those in it.
  int shift = 0;
  int digitBits = 0;
  /// Each is followed by a digit of zero.
  std::uint64_t prefixes[mostPrefixes] = {};

  WARPLENS_HD void usualCase(const auto& expect) { keys.values.expectPlain(ScalarType::float32, expect); }
  auto rowInputs() { return std::tie(keys.values, rows); }

  WARPLENS_HD Batch<int> operator()(Index batch) const {
    const RowBits kept = rows.keptOf(batch, keys.values.size);
    if (kept == 0) return allNowhere();
    Batch<int> places =
        convertBatch(keys.values, batch, nowhere, [this](auto stored) { return placeOf(stored); });
    if (kept != allRows) {
      WARPLENS_UNROLL
      for (int row = 0; row < batchSize; ++row) places[row] = hasRow(kept, row) ? places[row] : nowhere;
    }
    return places;
  }

  template <class T>
  [[nodiscard]] WARPLENS_HD int placeOf(T stored) const {
    using Key = SortKey<T>;
    const Key leading = static_cast<Key>(toSortKey(stored) - keys.lowest) >> shift;
    const int digit = static_cast<int>(leading) & ((1 << digitBits) - 1);
    int place = nowhere;
    // The first match counts, so spare prefixes may repeat an earlier one.
    WARPLENS_UNROLL
    for (int i = mostPrefixes - 1; i >= 0; --i)
      place = leading - digit == static_cast<Key>(prefixes[i]) ? (i << digitBits) + digit : place;
    if constexpr (std::is_floating_point_v<T>) place = FloatBits<T>::of(stored).isFinite() ? place : nowhere;
    return place;
  }
};

}  // namespace warplens::summary
