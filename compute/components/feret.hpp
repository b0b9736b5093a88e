#pragma once

#include "compute/masks/connect.hpp"

namespace warplens {

/// Of each object, the distance between the centres of two of its voxels: the greatest, or for a large
/// object at most 1% less.
Buffer<double> feretDiametersOf(const Executor& executor, const Labeling& objects, const Geometry& geometry);

}  // namespace warplens
