#pragma once

#include "compute/masks/mask.hpp"

namespace warplens {

/// Closes a sample by a ball, with air all round the volume, and fills its holes. The ball would dip into the
/// pores that a face cuts through, so with `closesCutFaces` the sample's section on each face is first closed
/// by a disc.
Mask envelopeOf(const Executor& executor, const Mask& sample, const Vector3& spacing, double radius,
                bool closesCutFaces);

}  // namespace warplens
