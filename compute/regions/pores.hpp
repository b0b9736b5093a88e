#pragma once

#include "compute/masks/mask.hpp"

namespace warplens {

struct PoreNetwork {
  /// These are joined to the border: a face of the volume, or the edge of the region.
  Mask open;
  /// For each axis, it counts the voxels that are joined to both ends of the region.
  Shape spanning{};
};

/// The pores must lie in the region. An end is the region's surface that faces that way, within the outer
/// tenth of its extent, since a round or a ragged region has no flat face.
PoreNetwork tracePores(const Executor& executor, const Mask& pores, Connectivity connectivity,
                       const Region& region = {});

}  // namespace warplens
