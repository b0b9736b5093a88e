// Figures of the rows that have a finite value and a weight. They are NaN if those weigh nothing. A negative
// or infinite weight is a ParameterError "weight".
#pragma once

#include <vector>

#include "compute/backend/executor.hpp"

namespace warplens {

/// Each is the least value at which the cumulative weight reaches that share.
std::vector<double> weightedQuantiles(const Executor& executor, const Array& values, const Array& weights,
                                      const std::vector<double>& shares);

double weightedMean(const Executor& executor, const Array& values, const Array& weights);

}  // namespace warplens
