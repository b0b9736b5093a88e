#pragma once

#include "compute/core/selection.hpp"
#include "compute/groups/groups.hpp"
#include "compute/histogram/binning.hpp"

namespace warplens::grouping {

struct PlaceByCode {
  ArrayView values;
  Index lowest;

  auto rowInputs() { return std::tie(values); }

  WARPLENS_HD Batch<int> operator()(Index batch) const { return codesOf(values, batch, lowest); }
};

/// Each group's bins in turn.
struct PlaceInGroupBins {
  ArrayView values;
  Binning binning;
  GroupsView groups;
  RowFilter rows;

  WARPLENS_HD void usualCase(const auto& expect) { binning.expectPlain(values, ScalarType::float32, expect); }
  WARPLENS_HD void wideCase(const auto& expect) { binning.expectPlain(values, ScalarType::float64, expect); }
  auto rowInputs() { return std::tie(values, groups.values, rows); }

  WARPLENS_HD Batch<int> operator()(Index batch) const {
    const RowBits kept = rows.keptOf(batch, values.size);
    if (kept == 0) return allNowhere();
    Batch<int> places = binning.slotsOf(values, batch);
    const Batch<int> groupOf = groups.ofBatch(batch);
    WARPLENS_UNROLL
    for (int row = 0; row < batchSize; ++row) {
      const bool counted = hasRow(kept, row) && binning.isBin(places[row]);
      places[row] = counted ? groupOf[row] * binning.bins + places[row] - 1 : nowhere;
    }
    return places;
  }
};

}  // namespace warplens::grouping
