// Between a volume's values and a mask of it.
#pragma once

#include "compute/masks/mask.hpp"

namespace warplens {

/// Gives the voxels that are neither 0 nor missing.
Mask nonZero(const Executor& executor, const Volume& volume);

/// Gives the values in the region, in their order, so that whatever counts values can be limited to it. Each
/// rank gets those of its own slab.
Array valuesWithin(const Executor& executor, const Array& values, const Region& region);

/// Gives bytes with `padding` outside the region.
Array paddedOutside(const Executor& executor, const Array& bytes, const Region& region, std::uint8_t padding);

/// Takes a mask of the voxels of `from`, and gives it for those of `to`. It has none that `from` lacks.
Mask reframe(const Executor& executor, const Mask& mask, const Box& from, const Box& to);

/// Gives the true values at even steps along a line of indices, both ends included. Each is interpolated
/// between the eight voxels around it, and is NaN beside the volume. Every rank gets them all.
Buffer<double> valuesAlong(const Executor& executor, const Volume& volume, const Vector3& from,
                           const Vector3& to, Index samples);

}  // namespace warplens
