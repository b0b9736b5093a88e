// Sums over the rows of the products of many columns with many others: a matrix product whose bits depend on
// neither the device nor the launch. Each run of rows is summed in one fixed order of fused multiply-adds,
// and the runs are added as integers.
#pragma once

#include <span>

#include "compute/backend/executor.hpp"
#include "compute/core/selection.hpp"
#include "compute/relate/frame.hpp"

namespace warplens::relating {

/// It is a column's offsets or their squares, and 0 in a row that has no finite value or is not kept.
struct Factor {
  ArrayView values;
  Frame frame;
  bool isSquared = false;

  /// It is 1 wherever it is not 0.
  static Factor presenceOf(const ArrayView& values) { return {values, {.scale = 0, .scaledPivot = -1}}; }

  [[nodiscard]] WARPLENS_HD Batch<double> termsOf(Index batch, RowFilter rows) const {
    const Batch<double> found = valueBatch(values, batch);
    const Batch<double> offsets =
        offsetsOf(found, frame, rows.keptOf(batch, values.size) & finiteRowsOf(found));
    return isSquared ? mapBatch(offsets, [](double offset) { return offset * offset; }) : offsets;
  }
};

class Products {
 public:
  /// Multiplies each of `left` by each of `right`.
  Products(const Executor& executor, std::span<const Factor> left, std::span<const Factor> right,
           RowFilter rows);
  /// Multiplies each by each, in half the time.
  Products(const Executor& executor, std::span<const Factor> factors, RowFilter rows)
      : Products(executor, factors, factors, rows) {}

  [[nodiscard]] long double at(Index left, Index right) const { return sums_[left * width_ + right]; }

  /// Adds the bound of their error to sums of this kind, which were taken from a table of `size` rows.
  static Powers powersOf(long double count, long double sum, long double squares, Index size);

 private:
  Index width_;
  std::vector<long double> sums_;
};

}  // namespace warplens::relating
