#pragma once

#include <cmath>
#include <utility>

#include "app/io/volumes/units.hpp"
#include "compute/core/volume.hpp"

namespace warplens::io {

inline double dot(const Vector3& a, const Vector3& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/// Reverses one of the world's axes. Reversing 0 and 1 turns right-anterior-superior into Geometry's
/// left-posterior-superior, and back.
inline void flipWorldAxis(Geometry& geometry, int axis) {
  geometry.origin.at(axis) = 0 - geometry.origin.at(axis);  // Unlike negating, this makes no -0.
  for (Vector3& direction : geometry.direction) direction.at(axis) = 0 - direction.at(axis);
}

/// The same lengths in another unit, if both are known.
inline Geometry inUnit(Geometry geometry, const std::string& unit) {
  if (millimetresPer(geometry.unit) == 0) return geometry;
  const double factor = conversionFactor(std::exchange(geometry.unit, unit), unit);
  for (double& length : geometry.spacing) length *= factor;
  for (double& length : geometry.origin) length *= factor;
  return geometry;
}

inline double lengthOf(const Vector3& vector) {
  return std::hypot(vector[0], vector[1], vector[2]);
}

/// Takes the direction of an axis from a step along it, unless that has none.
inline void pointAlong(Geometry& geometry, std::size_t axis, const Vector3& step) {
  if (const double length = lengthOf(step); std::isnormal(length))
    geometry.direction.at(axis) = {step[0] / length, step[1] / length, step[2] / length};
}

/// Files leave an unknown spacing as 0 or NaN.
inline double usableSpacing(double spacing) {
  return std::isnormal(spacing) ? std::abs(spacing) : 1;
}

}  // namespace warplens::io
