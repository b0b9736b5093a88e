#pragma once

#include "compute/core/surface.hpp"
#include "compute/masks/mask.hpp"

namespace warplens {

/// Marching cubes, midway between each voxel of the mask and its neighbours outside. The mesh is closed at
/// the border, and each of its edges has two triangles. Voxels that share only an edge are joined unless
/// `connectivity` is by faces. Throws Error if it has too many triangles to number in 32 bits.
///
/// Each rank gets consecutive vertices and triangles. The triangles number the vertices of all ranks.
Surface extractSurface(const Executor& executor, const Mask& mask, const Geometry& geometry,
                       Connectivity connectivity);

/// It is in the cube of the vertices' unit, and leaves out the cavities.
double enclosedVolume(const Executor& executor, const Surface& surface);

}  // namespace warplens
