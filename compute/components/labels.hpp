// Objects that need not be the connected components of a mask.
#pragma once

#include "compute/masks/connect.hpp"

namespace warplens {

/// The voxels with one number are one object, joined or not. 0 and missing voxels are the background. Throws
/// Error for a value that is negative or not whole.
Labeling labelingOf(const Executor& executor, const Volume& labels);

/// Only the voxels in `kept`. Objects keep their numbers, and those left empty vanish.
Labeling restrictedTo(const Executor& executor, const Labeling& objects, const Mask& kept);

/// The voxels of each object in this rank's even share of them.
Buffer<Index> sizesOf(const Executor& executor, const Labeling& objects);

/// The number by which the user knows the object in a row of the whole table. It is not collective.
Index numberOfRow(const Executor& executor, const Labeling& objects, Index row);

}  // namespace warplens
