#pragma once

#include "app/analyses/analysis.hpp"
#include "compute/backend/executor.hpp"

namespace warplens::analyses {

/// What k-means does with a volume.
Result runPhases(const Executor& executor, const Volume& volume, const Region& region,
                 const Json& parameters);

}  // namespace warplens::analyses
