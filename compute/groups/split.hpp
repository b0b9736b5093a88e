#pragma once

#include "compute/core/selection.hpp"
#include "compute/groups/groups.hpp"
#include "compute/histogram/histogram.hpp"

namespace warplens {

/// For each group, and last for the rows in none, a count for each bin.
using SplitCounts = std::vector<std::vector<Index>>;

/// Counts some rows of `values` again, by group, into the bins that `parameters` gave as `whole`.
SplitCounts splitHistogram(const Executor& executor, const Array& values, const Histogram& whole,
                           const HistogramParameters& parameters, const GroupsView& groups,
                           RowFilter rows = {});

}  // namespace warplens
