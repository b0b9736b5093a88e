// Exact order statistics of the finite values, by radix selection: a few passes, and no copy of the data.
#pragma once

#include <span>
#include <vector>

#include "compute/backend/executor.hpp"
#include "compute/core/array.hpp"
#include "compute/core/selection.hpp"

namespace warplens {

/// What sorting would put at each of `ranks`, which count from 0 and must exist.
std::vector<double> valuesAtRanks(const Executor& executor, const Array& values, std::span<const Index> ranks,
                                  RowFilter rows = {});

/// As numpy.quantile interpolates. `count` is the number of finite values among the rows; NaN if that is 0.
std::vector<double> quantiles(const Executor& executor, const Array& values, Index count,
                              const std::vector<double>& shares, RowFilter rows = {});

}  // namespace warplens
