#pragma once

#include <cmath>
#include <utility>

#include "compute/core/volume.hpp"

namespace warplens::io {

/// Reverses one of the world's axes. Reversing 0 and 1 turns right-anterior-superior into Geometry's
/// left-posterior-superior, and back.
inline void flipWorldAxis(Geometry& geometry, int axis) {
  geometry.origin.at(axis) = 0 - geometry.origin.at(axis);  // Unlike negating, this makes no -0.
  for (Vector3& direction : geometry.direction) direction.at(axis) = 0 - direction.at(axis);
}

/// 0 for a unit that is not known.
inline double millimetresPer(std::string_view unit) {
  if (unit == "m") return 1e3;
  if (unit == "cm") return 10;
  if (unit == "mm" || unit.starts_with("millimet")) return 1;
  if (unit == "um" || unit == "\u00B5m" || unit == "\u03BCm" || unit.starts_with("micro")) return 1e-3;
  if (unit == "nm") return 1e-6;
  if (unit == "inch") return 25.4;
  return unit == "\u00C5" ? 1e-7 : 0;
}

/// What lengths in one unit are multiplied by to be in another; 1 unless both are known.
inline double conversionFactor(std::string_view from, std::string_view to) {
  const double factor = millimetresPer(from) / millimetresPer(to);
  return std::isnormal(factor) ? factor : 1;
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
