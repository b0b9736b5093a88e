#include "base/geometry.hpp"

#include <tuple>

namespace warplens {

Affine Geometry::affine() const {
  Affine result{origin, direction};
  for (int axis = 0; axis < 3; ++axis) {
    for (double& part : result.steps.at(axis)) part *= spacing.at(axis);
  }
  return result;
}

double Geometry::determinant() const {
  const auto& [x, y, z] = direction;
  return x[0] * (y[1] * z[2] - y[2] * z[1]) + x[1] * (y[2] * z[0] - y[0] * z[2]) +
         x[2] * (y[0] * z[1] - y[1] * z[0]);
}

double Geometry::voxelVolume() const {
  // Files round their directions, which is no shear.
  const double shear = std::abs(determinant());
  return spacing[0] * spacing[1] * spacing[2] * (shear > 0 && shear < 1 - 1e-4 ? shear : 1);
}

bool Geometry::operator==(const Geometry& other) const {
  return std::tie(spacing, unit, origin, direction, anatomical) ==
         std::tie(other.spacing, other.unit, other.origin, other.direction, other.anatomical);
}

}  // namespace warplens
