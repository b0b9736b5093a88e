// HDBSCAN numbers its clusters by size, so a name must follow its cluster from one number to another.
#pragma once

#include "app/analyses/analysis.hpp"
#include "compute/hdbscan/hdbscan.hpp"

namespace warplens::analyses {

Field landmarksField();

/// Gives the parameters "names" and "landmarks" in the order of these clusters. A name that no cluster has
/// now comes after theirs, so that it is there when its cluster comes back.
Json namesFollowed(const Executor& executor, const DensityTree& tree, const DensityClusters& clusters,
                   const Json& parameters);

}  // namespace warplens::analyses
