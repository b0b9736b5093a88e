#pragma once

#include <optional>

#include "compute/core/array.hpp"
#include "compute/masks/mask.hpp"

namespace warplens {

/// For each voxel of the foreground, the distance to the nearest centre of a background voxel, as float32 in
/// the unit of `spacing`; 0 for the others. What lies beyond a face, or outside `within`, is neither
/// foreground nor background. Throws if there is foreground and no background.
Array distanceMap(const Executor& executor, const Mask& foreground, const Vector3& spacing,
                  const std::optional<Mask>& within = {});

}  // namespace warplens
