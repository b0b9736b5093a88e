// A sharded volume or mask has the shape of the whole, and holds only its rank's slab. A *block* is some
// slices as a volume or mask of their own, on which an algorithm runs unchanged with `executor.alone()`.
#pragma once

#include "compute/core/volume.hpp"
#include "compute/masks/mask.hpp"

namespace warplens {

/// Gives this rank's slices and up to `reach` more on either side, or none if it has none itself.
Range slicesWithHalo(const Executor& executor, const Shape& shape, Index reach);

/// These give any slices as a block, and are collective. Each rank may want others, or none. A block's
/// geometry is that of the whole.
Volume fetchBlock(const Executor& executor, const Volume& volume, Range slices);
Mask fetchBlock(const Executor& executor, const Mask& mask, Range slices);

/// These cut this rank's slab out of a block that has those slices of a volume of that shape.
Array slabOfBlock(const Executor& executor, const Array& block, Range slices, const Shape& shape);
Mask slabOfBlock(const Executor& executor, const Mask& block, Range slices, const Shape& shape);

}  // namespace warplens
