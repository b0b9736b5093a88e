#pragma once

#include "compute/backend/executor.hpp"

namespace warplens {

/// Ranges of values, ascending. There is one threshold less than there are classes.
struct ValueClasses {
  std::vector<double> thresholds;
  /// Of the middles of the bins.
  std::vector<double> means;
  std::vector<Index> sizes;
};

inline constexpr Index otsuBins = 1024;

/// Multi-Otsu: of all splits of a histogram of the finite values, that with the least variance within its
/// classes. A threshold lies midway between two bins that hold values. With too few such bins there are fewer
/// classes.
ValueClasses otsuClasses(const Executor& executor, const Array& values, int classes);

}  // namespace warplens
