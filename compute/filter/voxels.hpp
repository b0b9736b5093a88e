// What the filters share.
#pragma once

#include "compute/core/volume.hpp"

namespace warplens::filtering {

/// A length in the shortest edge of a voxel, as voxels along each axis. It is 0 across a single slice.
inline Vector3 inVoxels(const Volume& volume, double length) {
  double shortest = infinity;
  for (int axis = 0; axis < 3; ++axis) {
    if (volume.shape.at(axis) > 1) shortest = std::min(shortest, volume.geometry.spacing.at(axis));
  }
  Vector3 lengths{};
  for (int axis = 0; axis < 3; ++axis) {
    if (volume.shape.at(axis) > 1) lengths.at(axis) = length * shortest / volume.geometry.spacing.at(axis);
  }
  return lengths;
}

/// The place in memory of the voxel that is nearest to some indices.
WARPLENS_HD inline Index nearestPlace(const Shape& voxel, const Shape& shape) {
  Index place = 0;
  for (int axis = 2; axis >= 0; --axis)
    place = place * shape[axis] + std::clamp<Index>(voxel[axis], 0, shape[axis] - 1);
  return place;
}

/// Voxels that cover a volume evenly, however many are taken, and keep in step with no pattern in it. They
/// advance by powers of the golden ratio's kin in three dimensions.
WARPLENS_HD inline Shape scatteredVoxel(Index i, const Shape& shape) {
  const auto along = [i](std::uint32_t stride, Index size) {
    return static_cast<Index>(Int128{static_cast<std::uint32_t>(i * stride)} * size >> 32);
  };
  return {along(3'518'319'155, shape[0]), along(2'882'110'345, shape[1]), along(2'360'945'575, shape[2])};
}

/// An integer type rounds the number, and stops at its own ends.
template <class T, class Real>
WARPLENS_HD T nearestOfType(Real number) {
  if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(number);
  } else {
    // The greatest 64-bit integers round up, out of their type.
    constexpr T most = std::numeric_limits<T>::max();
    constexpr auto least = static_cast<Real>(std::numeric_limits<T>::min());
    return number >= static_cast<Real>(most) ? most
                                             : static_cast<T>(std::rint(number > least ? number : least));
  }
}

WARPLENS_HD inline void setNearest(const ArrayWriter& out, Index i, double number) {
  visitScalar(out.type, [&](auto zero) {
    static_cast<decltype(zero)*>(out.data)[i] = nearestOfType<decltype(zero)>(number);
  });
}

}  // namespace warplens::filtering
