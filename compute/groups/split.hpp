#pragma once

#include "compute/core/selection.hpp"
#include "compute/groups/groups.hpp"
#include "compute/histogram/histogram.hpp"

namespace warplens {

/// Counts some rows of `values` again, by group, into the bins that `parameters` gave as `whole`.
SplitCounts splitHistogram(const Executor& executor, const Array& values, const Histogram& whole,
                           const HistogramParameters& parameters, const GroupsView& groups,
                           RowFilter rows = {});

/// Counts the bins of all groups and of the rest. Throws ParameterError "split" if they are too many.
int splitPlaces(Index bins, const GroupsView& groups);

}  // namespace warplens
