// Sums over the rows of the products of many columns with many others: a matrix product whose bits depend on
// neither the device, the launch nor the shards. Each run of rows is summed in one fixed order of fused
// multiply-adds, and the runs are added as integers.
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
  Products(Index lefts, Index rights) : width_(rights), sums_(2 * lefts * rights) {}

  /// Multiplies each of `left` by each of `right`, in half the time if they are the same list. It is local,
  /// and the rows must begin where a run does.
  void add(const Executor& executor, std::span<const Factor> left, std::span<const Factor> right,
           RowFilter rows);
  void addOtherShards(const Shards& shards) { sums_ = shards.sumEach(std::move(sums_)); }

  [[nodiscard]] long double at(Index left, Index right) const;

  /// Adds the bound of their error to sums of this kind, which were taken from a table of `size` rows.
  static Powers powersOf(long double count, long double sum, long double squares, Index size);

 private:
  [[nodiscard]] Index placeOf(Index left, Index right) const { return 2 * (left * width_ + right); }

  Index width_;
  /// Each product has a coarse and a fine integer.
  std::vector<Index> sums_;
};

}  // namespace warplens::relating
