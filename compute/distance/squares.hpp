// Squared distances, on which the distance map, morphology, thickness and splitting are built.
#pragma once

#include <optional>

#include "compute/distance/metric.hpp"
#include "compute/masks/mask.hpp"

namespace warplens::distances {

/// From each voxel to the nearest of `sites`; infinite if there is none.
Buffer<float> squaresTo(const Executor& executor, const Mask& sites, const Metric& metric);

/// From each voxel of the foreground to the background, and 0 for the others. Throws as `distanceMap` does.
Buffer<float> squaredDepths(const Executor& executor, const Mask& foreground, const Metric& metric,
                            const std::optional<Mask>& within);

/// Replaces each with its root times `factor`. An infinite one counts as the greatest float.
void takeRoots(const Executor& executor, const Buffer<float>& squares, double factor);

}  // namespace warplens::distances
