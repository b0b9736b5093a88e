#pragma once

#include <cmath>

#include "compute/core/volume.hpp"

namespace warplens::io {

/// Reverses one of the world's axes. Reversing 0 and 1 turns right-anterior-superior into Geometry's
/// left-posterior-superior, and back.
inline void flipWorldAxis(Geometry& geometry, int axis) {
  geometry.origin.at(axis) = 0 - geometry.origin.at(axis);  // Unlike negating, this makes no -0.
  for (Vector3& direction : geometry.direction) direction.at(axis) = 0 - direction.at(axis);
}

/// Files leave an unknown spacing as 0 or NaN.
inline double usableSpacing(double spacing) {
  return std::isnormal(spacing) ? std::abs(spacing) : 1;
}

}  // namespace warplens::io
