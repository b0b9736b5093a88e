#pragma once

#include <vector>

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"

namespace warplens {

struct PrincipalComponent {
  /// A unit vector with a weight for each column. Its weight of the greatest magnitude is positive.
  std::vector<double> loadings;
  /// Of the columns' total variance.
  double share = 0;
  /// Each row's float32 position along it, about the mean; missing for a row with a missing value.
  Array scores;
};

/// The `count` directions in which the complete rows vary most, however unlike their scales are.
/// Throws ParameterError for what k-means refuses, and for more components than columns.
std::vector<PrincipalComponent> principalComponents(const Executor& executor,
                                                    const std::vector<Column>& columns, bool standardize,
                                                    int count);

}  // namespace warplens
