#pragma once

#include "compute/core/selection.hpp"
#include "compute/groups/groups.hpp"
#include "compute/histogram/binning.hpp"

namespace warplens::grouping {

struct CountCodes {
  ArrayView values;
  Index lowest;

  template <class Sums>
  WARPLENS_HD void operator()(Index row, const Sums& counts) const {
    if (!values.isMissing(row)) counts.add(values.stored<Index>(row) - lowest, 1);
  }
};

struct CountBinsByGroup {
  ArrayView values;
  Binning binning;
  GroupsView groups;
  RowFilter rows;

  template <class Sums>
  WARPLENS_HD void operator()(Index row, const Sums& counts) const {
    if (!rows.keeps(row)) return;
    const int slot = binning.slotAt(values, row);
    if (binning.isBin(slot)) counts.add(Index{groups.of(row)} * binning.bins + slot - 1, 1);
  }
};

}  // namespace warplens::grouping
