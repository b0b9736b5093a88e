#pragma once

#include <algorithm>
#include <cmath>

#include "base/interval.hpp"
#include "compute/core/finite_totals.hpp"
#include "compute/core/selection.hpp"

namespace warplens::summary {

/// Works on the stored numbers, in their own type, so that the extremes of 64-bit integers are exact.
template <class T>
struct SummarizeIntegers {
  struct Value {
    Int128 sum = 0;
    Index count = 0;
    T min = std::numeric_limits<T>::max();
    T max = std::numeric_limits<T>::lowest();

    WARPLENS_HD void merge(const Value& other) {
      sum += other.sum;
      count += other.count;
      min = std::min(min, other.min);
      max = std::max(max, other.max);
    }
  };

  ArrayView values;

  WARPLENS_HD void operator()(Index i, Value& total) const {
    const T stored = values.typed<T>()[i];
    if (values.isValid(i)) total.merge({stored, 1, stored, stored});
  }
};

template <class Real>
struct SummarizeFloats {
  struct Value {
    FiniteTotals<Real> finite;
    Index infinite = 0;
    bool hasFractions = false;

    template <int Count>
    WARPLENS_HD void add(const Packet<Real, Count>& stored) {
      const Index before = finite.count();
      finite.add(stored);
      if (finite.count() - before < Count) {
        WARPLENS_UNROLL
        for (int i = 0; i < Count; ++i) {
          infinite +=
              FloatBits<Real>::of(stored[i]).magnitude() == FloatBits<Real>::infiniteMagnitude ? 1 : 0;
        }
      }
      if (hasFractions) return;
      int fractions = 0;
      WARPLENS_UNROLL
      for (int i = 0; i < Count; ++i) fractions += std::abs(stored[i] - std::rint(stored[i])) > 0 ? 1 : 0;
      hasFractions = fractions > 0;
    }

    WARPLENS_HD void merge(const Value& other) {
      finite.merge(other.finite);
      infinite += other.infinite;
      hasFractions = hasFractions || other.hasFractions;
    }
  };

  const Real* data;
  Index size;

  WARPLENS_HD Batch<Real> operator()(Index batch) const {
    return storedBatch<Real>({.data = data, .size = size, .type = scalarTypeOf<Real>()}, batch);
  }
};

/// Sums the values, and their squared distances from `pivot` in units of 1 / `scale`, which keeps those in
/// range.
struct Moments {
  struct Value {
    FiniteTotals<double> values;
    ReproducibleSum squares;

    WARPLENS_HD void merge(const Value& other) {
      values.merge(other.values);
      squares.merge(other.squares);
    }
  };

  ArrayView values;
  RowFilter rows;
  Interval within;
  double pivot;
  double scale;

  WARPLENS_HD Batch<double> operator()(Index batch) const {
    const RowBits kept = rows.keptOf(batch, values.size);
    Batch<double> found = valueBatch(values, batch);
    if (kept != allRows) {
      WARPLENS_UNROLL
      for (int row = 0; row < batchSize; ++row) found[row] = hasRow(kept, row) ? +found[row] : notANumber;
    }
    return found;
  }

  template <int Count>
  WARPLENS_HD void add(Packet<double, Count> found, Value& total) const {
    constexpr double largest = std::numeric_limits<double>::max();
    const double low = std::max(within.low, -largest);
    const double high = std::min(within.high, +largest);
    Packet<double, Count> squares;
    WARPLENS_UNROLL
    for (int i = 0; i < Count; ++i) {
      // Scaled first, since the difference of two finite values may overflow.
      const double offset = found[i] * scale - pivot * scale;
      const bool isKept = found[i] >= low && found[i] <= high;
      found[i] = isKept ? +found[i] : notANumber;
      squares[i] = isKept ? offset * offset : 0;
    }
    total.values.add(found);
    total.squares.add(squares);
  }
};

}  // namespace warplens::summary
