#pragma once

#include <optional>

#include "compute/core/selection.hpp"
#include "compute/relate/value_ranges.hpp"

namespace warplens::relating {

/// A column that is sorted once, and can then be ranked within any set of rows by counting.
class Rankable {
 public:
  Rankable(const Executor& executor, Array values);

  /// Ranks the kept rows in which both this column and `partner` are finite. The others are missing.
  [[nodiscard]] Array ranks(const Executor& executor, const Array& partner, RowFilter rows) const;

 private:
  Array values_;
  /// These two are of this shard's distinct values.
  Array codes_;
  int distinct_ = 0;
  /// One shard needs none.
  std::optional<ValueRanges> ranges_;
};

}  // namespace warplens::relating
