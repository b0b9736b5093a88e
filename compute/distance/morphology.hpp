// Morphology by a ball: all offsets that are no longer, in the world, than `radius` shortest edges of a
// voxel.
#pragma once

#include "compute/masks/mask.hpp"

namespace warplens {

enum class Morphology : std::uint8_t { erode, dilate, open, close };

/// What lies beyond a face is neither foreground nor background, so nothing is worn away or grows from there.
Mask morph(const Executor& executor, const Mask& mask, const Vector3& spacing, Morphology operation,
           double radius);

/// Closes it as if background lay all round the volume, along the axes that are longer than one voxel.
Mask closeInAir(const Executor& executor, const Mask& mask, const Vector3& spacing, double radius);

}  // namespace warplens
