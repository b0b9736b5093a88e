// Sums of powers cancel unless they are taken near the mean, and add exactly only if they are bounded.
#pragma once

#include <cmath>

#include "base/interval.hpp"
#include "compute/core/batch.hpp"
#include "compute/core/float_bits.hpp"
#include "compute/summary/spread.hpp"

namespace warplens::relating {

WARPLENS_HD inline bool isFinite(double value) {
  return FloatBits<double>::of(value).isFinite();
}

/// Turns each value of a range into its distance from a pivot within it, in a unit that keeps that below 2.
struct Frame {
  double scale = 1;
  double scaledPivot = 0;

  static Frame around(double pivot, Interval range) {
    if (std::isnan(pivot)) return {};
    const double scale = scaleToUnit(range.width());
    return {scale, pivot * scale};
  }

  /// The pivot has few digits, so that the offsets of whole numbers are exact, and their mean too.
  static Frame near(double pivot, Interval range) {
    Frame frame = around(pivot, range);
    if (range.width() > 0) frame.scaledPivot = std::rint(frame.scaledPivot * 0x1p24) * 0x1p-24;
    return frame;
  }

  [[nodiscard]] WARPLENS_HD double offsetOf(double value) const { return value * scale - scaledPivot; }
  [[nodiscard]] double valueAt(long double offset) const {
    return static_cast<double>((scaledPivot + offset) / scale);
  }
};

/// A sum in units of 2^-88, which is the same in any order. It is cheaper than a ReproducibleSum, since its
/// terms are known to be below 4, and it has room for 2^37 of them.
class BoundedSum {
 public:
  WARPLENS_HD void add(const Batch<double>& terms) {
    // Adding one of these leaves the nearest multiple of 2^-44, or of 2^-88, in the low bits.
    constexpr double coarse = 0x1.8p8;
    constexpr double fine = 0x1.8p-36;
    Index high = 0;
    Index low = 0;
    WARPLENS_UNROLL
    for (const double term : terms.values) {
      const double rounded = term + coarse;
      high += std::bit_cast<Index>(rounded) - std::bit_cast<Index>(coarse);
      low += std::bit_cast<Index>(term - (rounded - coarse) + fine) - std::bit_cast<Index>(fine);
    }
    units_ += Int128{high} * (Index{1} << 44) + low;
  }

  WARPLENS_HD void merge(const BoundedSum& other) { units_ += other.units_; }
  void remove(const BoundedSum& part) { units_ -= part.units_; }
  [[nodiscard]] long double total() const { return static_cast<long double>(units_) * 0x1p-88L; }

 private:
  Int128 units_ = 0;
};

/// These are the sums of some rows' offsets in a Frame, and of their squares.
struct Powers {
  long double count = 0;
  long double sum = 0;
  long double squares = 0;
  /// Rounding has changed the scatter by no more than this.
  long double error = 0;

  [[nodiscard]] long double mean() const { return sum / count; }
  /// Gives the sum of the squared distances from the mean.
  [[nodiscard]] long double scatter() const { return squares - sum * mean(); }

  /// False if these rows lie so close together, or so far from the pivot, that their scatter has lost digits.
  [[nodiscard]] bool isAccurate() const { return scatter() > error * 1e9L; }
};

/// Gives the sum of the products of the distances from the means.
inline long double coscatterOf(const Powers& x, const Powers& y, long double products) {
  return products - x.sum * y.mean();
}

inline double correlationOf(const Powers& x, const Powers& y, long double products) {
  const long double r = coscatterOf(x, y, products) / std::sqrt(x.scatter() * y.scatter());
  return std::clamp(static_cast<double>(r), -1.0, 1.0);
}

/// The sums of a set of rows, from which those of a part can be taken away exactly.
struct PowerSums {
  BoundedSum sum;
  BoundedSum squares;
  Index count = 0;

  /// The offsets of rows that do not count are 0.
  WARPLENS_HD void add(const Batch<double>& offsets, int rows) {
    sum.add(offsets);
    squares.add(mapBatch(offsets, [](double offset) { return offset * offset; }));
    count += rows;
  }

  WARPLENS_HD void merge(const PowerSums& other) {
    sum.merge(other.sum);
    squares.merge(other.squares);
    count += other.count;
  }

  [[nodiscard]] PowerSums without(const PowerSums& part) const {
    PowerSums rest = *this;
    rest.sum.remove(part.sum);
    rest.squares.remove(part.squares);
    rest.count -= part.count;
    return rest;
  }

  [[nodiscard]] Powers powers() const {
    return {static_cast<long double>(count), sum.total(), squares.total(),
            squares.total() * 0x1p-50L + count * 0x1p-86L};
  }
};

WARPLENS_HD inline RowBits finiteRowsOf(const Batch<double>& values) {
  RowBits finite = 0;
  WARPLENS_UNROLL
  for (int row = 0; row < batchSize; ++row) finite |= RowBits{isFinite(values[row])} << row;
  return finite;
}

/// Rows that are not kept get 0.
WARPLENS_HD inline Batch<double> offsetsOf(const Batch<double>& values, const Frame& frame, RowBits kept) {
  Batch<double> offsets;
  WARPLENS_UNROLL
  for (int row = 0; row < batchSize; ++row) {
    // A mask spares the CPU a branch that it cannot foresee.
    const Index mask = -Index{kept >> row & 1};
    offsets[row] = FloatBits<double>{FloatBits<double>::of(frame.offsetOf(values[row])).word & mask}.value();
  }
  return offsets;
}

}  // namespace warplens::relating
