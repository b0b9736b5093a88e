#pragma once

#include "app/project/result.hpp"
#include "compute/backend/executor.hpp"

namespace warplens::project {

/// What k-means does with a volume.
Result runPhases(const Executor& executor, const Volume& volume, const Json& parameters);

}  // namespace warplens::project
