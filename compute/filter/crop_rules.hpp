#pragma once

#include "compute/filter/voxels.hpp"

namespace warplens::filtering {

/// Copies the voxels of `part`, which lies within both arrays.
struct CopyBox {
  Box part;
  ArrayView from;
  Box fromBox;
  void* to;
  Box toBox;

  WARPLENS_HD void operator()(Index i) const {
    const Shape voxel = part.at(i);
    visitScalar(from.type, [&](auto zero) {
      using T = decltype(zero);
      static_cast<T*>(to)[toBox.placeOf(voxel)] = from.typed<T>()[fromBox.placeOf(voxel)];
    });
  }
};

}  // namespace warplens::filtering
