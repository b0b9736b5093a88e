#pragma once

#include "compute/kmeans/kmeans.hpp"

namespace warplens::clustering {

/// Each cluster's mean of a column, whose labelled rows have that spread. NaN for a cluster with no row.
std::vector<double> exactMeans(const Executor& executor, const ArrayView& column, const Spread& spread,
                               const Clustering& clusters);

}  // namespace warplens::clustering
