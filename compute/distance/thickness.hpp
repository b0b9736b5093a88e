#pragma once

#include <optional>

#include "compute/core/array.hpp"
#include "compute/masks/mask.hpp"

namespace warplens {

/// Hildebrand and Rüegsegger's: for each voxel of the foreground, twice the greatest distance d(c) of any
/// voxel c that is nearer to it than d(c). The rest is as for `distanceMap`, which gives d.
///
/// A ball may span all slabs, so the first rank does the work, and must have the memory for it.
Array localThickness(const Executor& executor, const Mask& foreground, const Vector3& spacing,
                     const std::optional<Mask>& within = {});

}  // namespace warplens
