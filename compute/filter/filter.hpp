// What is done to a volume before it is segmented. Past a face, the filters repeat the voxel on it. They
// leave missing voxels out, and those stay missing.
#pragma once

#include "compute/backend/executor.hpp"
#include "compute/core/volume.hpp"

namespace warplens {

/// The box has the indices of the whole, and must lie within the volume. The voxels keep their place in the
/// world.
Volume crop(const Executor& executor, const Volume& volume, const Box& box);

/// Puts a crop back in its frame, with `padding` in every byte around it. Any other volume is given as it is.
Volume uncrop(const Executor& executor, const Volume& volume, std::uint8_t padding = 0);

/// The median of the 3 × 3 × 3 voxels around each for radius 1, or the 5 × 5 × 5 for 2. Of an even count it
/// is the lower stored number.
Volume medianFilter(const Executor& executor, const Volume& volume, int radius);

/// `sigma` is in the shortest edge of a voxel, so the blur is round in the world. It reaches four sigmas.
/// Integers are rounded back to their type, unless `keepFractions`.
Volume gaussianFilter(const Executor& executor, const Volume& volume, double sigma, bool keepFractions);

/// Non-local means, in the same type. The noise is estimated from the volume, and `strength`, which must be
/// positive, is in units of it.
Volume denoise(const Executor& executor, const Volume& volume, double strength = 1);

/// Evens out slow changes in the brightness of the sample, such as cupping, and leaves air and pores at their
/// level. Integers are rounded back to their type, and stop at its ends.
Volume flatten(const Executor& executor, const Volume& volume);

/// The white top-hat: each voxel less the grey opening by a cube of side 2 `radius` + 1, in the shortest edge
/// of a voxel. Signed integers become unsigned.
Volume subtractBackground(const Executor& executor, const Volume& volume, double radius);

}  // namespace warplens
