#pragma once

#include <vector>

#include "compute/backend/executor.hpp"

namespace warplens {

/// Gives about `wanted` of the finite values in ascending order, or all if they are no more. The rows are the
/// same every time, and are spread over the whole column.
std::vector<double> sampleFinite(const Executor& executor, const Array& values, Index wanted);

/// Gives the finite values of those rows in ascending order. The rows count through all shards.
std::vector<double> sortedFiniteAt(const Executor& executor, const Array& values,
                                   const std::vector<Index>& rows);

}  // namespace warplens
