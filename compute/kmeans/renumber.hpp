#pragma once

#include "compute/kmeans/kmeans.hpp"

namespace warplens {

/// The same clusters, with cluster i called `numbers[i]`. Those must be 0 to k - 1 in some order, and the
/// centres must be the means. It is local.
Clustering renumbered(const Executor& executor, Clustering clusters,
                      const std::vector<std::int32_t>& numbers);

}  // namespace warplens
