#pragma once

#include "compute/components/parts.hpp"

namespace warplens::measuring {

/// Of the object in each row, the distance between the centres of two of its voxels: the greatest, or for a
/// large object at most 1% less.
Buffer<double> feretDiametersOf(const Executor& executor, const Parts& parts, const Geometry& geometry);

}  // namespace warplens::measuring
