#pragma once

#include "compute/kmeans/kmeans.hpp"

namespace warplens {

/// Labels each complete row with the nearest of the given centres, by float64 distances in which each
/// column's differences are divided by its scale. The centres stay where they are, and may get no row.
KMeansResult assignClusters(const Executor& executor, const std::vector<Column>& columns,
                            const std::vector<std::vector<double>>& centers,
                            const std::vector<double>& scales);

}  // namespace warplens
