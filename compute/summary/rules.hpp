#pragma once

#include <algorithm>
#include <cmath>

#include "base/interval.hpp"
#include "compute/core/selection.hpp"
#include "compute/core/sort_keys.hpp"

namespace warplens::summary {

/// Works on the stored numbers, in their own type, so that the extremes of 64-bit integers are exact.
template <class T>
struct Summarize {
  struct Value {
    Index finite = 0;
    Index infinite = 0;
    Index fractions = 0;
    double sum = 0;
    T min = std::numeric_limits<T>::max();
    T max = std::numeric_limits<T>::lowest();

    WARPLENS_HD void merge(const Value& other) {
      finite += other.finite;
      infinite += other.infinite;
      fractions += other.fractions;
      sum += other.sum;
      min = std::min(min, other.min);
      max = std::max(max, other.max);
    }
  };

  ArrayView values;
  /// The summands are multiplied by this.
  double scale = 1;

  WARPLENS_HD void operator()(Index i, Value& total) const {
    const T stored = values.typed<T>()[i];
    if constexpr (std::is_floating_point_v<T>) {
      if (!std::isfinite(stored)) {
        total.infinite += std::isinf(stored) ? 1 : 0;
        return;
      }
      total.fractions += stored != std::floor(stored) ? 1 : 0;
    } else if (!values.isValid(i)) {
      return;
    }
    ++total.finite;
    total.sum += static_cast<double>(stored) * (std::is_same_v<T, double> ? scale : 1);
    total.min = std::min(total.min, stored);
    total.max = std::max(total.max, stored);
  }
};

/// Moments about `pivot`, in units of 1 / `scale`, which keeps the squares in range.
struct Moments {
  struct Value {
    Index count = 0;
    double sum = 0;
    double offsets = 0;
    double squares = 0;
    double min = infinity;
    double max = -infinity;

    WARPLENS_HD void merge(const Value& other) {
      count += other.count;
      sum += other.sum;
      offsets += other.offsets;
      squares += other.squares;
      min = std::min(min, other.min);
      max = std::max(max, other.max);
    }
  };

  ArrayView values;
  RowFilter rows;
  Interval within;
  double pivot;
  double scale;

  WARPLENS_HD void operator()(Index row, Value& total) const {
    const double value = rows.keeps(row) ? values.value(row) : notANumber;
    if (!std::isfinite(value) || value < within.low || value > within.high) return;
    // Scaled first, since the difference of two finite values may overflow.
    const double offset = value * scale - pivot * scale;
    total.merge({1, value, offset, offset * offset, value, value});
  }
};

/// For each of a few prefixes, counts the keys that start so by their next digit.
struct CountDigits {
  // The tables of the quartiles' six ranks then fit a GPU block's shared memory.
  static constexpr int digitBits = 9;
  static constexpr Index radix = 1 << digitBits;
  static constexpr int mostPrefixes = 6;

  SortKeys keys;
  RowFilter rows;
  int shift = 0;
  int count = 0;
  std::uint64_t prefixes[mostPrefixes] = {};

  template <class Sums>
  WARPLENS_HD void operator()(Index row, const Sums& counts) const {
    if (!rows.keeps(row) || !std::isfinite(keys.values.value(row))) return;
    const std::uint64_t leading = keys[row] >> shift;
    for (int i = 0; i < mostPrefixes; ++i) {
      if (i < count && leading / radix == prefixes[i])
        counts.add(i * radix + static_cast<Index>(leading % radix), 1);
    }
  }
};

}  // namespace warplens::summary
