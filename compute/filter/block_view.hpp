#pragma once

#include "compute/filter/voxels.hpp"

namespace warplens::filtering {

/// It is a rank's slab with a halo, as a rule sees it. Places are those in the whole volume.
struct BlockView {
  ArrayView values;
  Box box;
  /// It is the part of the box that is no halo.
  Box own;

  /// Gives where the voxel nearest to some indices is in the values. They must be in reach of the halo.
  [[nodiscard]] WARPLENS_HD Index placeNear(const Shape& voxel) const {
    return nearestPlace({voxel[0] - box.first[0], voxel[1] - box.first[1], voxel[2] - box.first[2]},
                        box.shape);
  }

  [[nodiscard]] WARPLENS_HD double storedNear(const Shape& voxel) const {
    return values.stored<double>(placeNear(voxel));
  }
};

}  // namespace warplens::filtering
