#pragma once

#include "compute/core/selection.hpp"
#include "compute/groups/groups.hpp"
#include "compute/histogram/histogram.hpp"

namespace warplens {

/// Sums the weights of some rows in the bins of `whole`, which `parameters` or countCategories gave. The
/// result has each group's bins, and last those of the rows in none. A missing weight adds nothing, and an
/// infinite one is a ParameterError "weight".
std::vector<std::vector<double>> weighHistogram(const Executor& executor, const Array& values,
                                                const Array& weights, const Histogram& whole,
                                                const HistogramParameters& parameters,
                                                const GroupsView& groups = {}, RowFilter rows = {});

}  // namespace warplens
