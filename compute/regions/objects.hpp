// Objects by their voxels, which outlast a change of their numbers.
#pragma once

#include <span>

#include "compute/core/selection.hpp"
#include "compute/masks/connect.hpp"

namespace warplens {

/// Selects the objects that have one of those voxels. The objects are of `box`, and the voxels of the whole.
Selection objectsAt(const Executor& executor, const Labeling& objects, const Box& box,
                    std::span<const Shape> voxels);

/// Selects the objects that have a voxel in the mask.
Selection objectsIn(const Executor& executor, const Labeling& objects, const Mask& mask);

/// Gives a voxel of each selected object: the middle of its longest run within a word, which lies well
/// inside.
std::vector<Shape> voxelsInside(const Executor& executor, const Labeling& objects, const Box& box,
                                const Selection& selection);

}  // namespace warplens
