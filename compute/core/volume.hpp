#pragma once

#include <array>
#include <string>

#include "compute/core/array.hpp"

namespace warplens {

/// Voxels along x, y and z, with x fastest in memory.
using Shape = std::array<Index, 3>;
using Vector3 = std::array<double, 3>;

constexpr Index voxelCount(const Shape& shape) {
  return shape[0] * shape[1] * shape[2];
}

/// The x, y and z of the voxel at a position in memory.
WARPLENS_HD inline Shape voxelAt(Index i, const Shape& shape) {
  return {i % shape[0], i / shape[0] % shape[1], i / (shape[0] * shape[1])};
}

/// Where the voxels lie: voxel v is at origin + sum over axes a of v[a] * spacing[a] * direction[a].
struct Geometry {
  static constexpr std::string_view unknownUnit = "voxels";

  Vector3 spacing{1, 1, 1};
  std::string unit{unknownUnit};
  Vector3 origin{};
  std::array<Vector3, 3> direction{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  /// The world's axes point to the patient's left, posterior and superior.
  bool anatomical = false;

  [[nodiscard]] bool hasUnit() const { return unit != unknownUnit; }
  bool operator==(const Geometry&) const = default;
};

struct Volume {
  Shape shape{};
  Array values;
  Geometry geometry;
};

}  // namespace warplens
