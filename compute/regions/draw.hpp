// From shapes to masks. A voxel is in a shape if its centre is. The volume may be a crop, and the shapes have
// the indices of the whole.
#pragma once

#include <span>

#include "base/drawing.hpp"
#include "compute/masks/mask.hpp"

namespace warplens {

Mask drawSolid(const Executor& executor, const Volume& volume, const Solid& solid);

/// Applies the strokes to a copy of the mask, in their order.
Mask drawStrokes(const Executor& executor, const Volume& volume, const Mask& mask,
                 std::span<const Stroke> strokes);

/// Takes loops on slices, and fills the slices between them with shapes that pass from one to the next. Loops
/// on just one slice hold for all. Loops across different axes each make a region, and the result is in all
/// of those.
Mask joinOutlines(const Executor& executor, const Volume& volume, std::span<const Stroke> outlines);

}  // namespace warplens
