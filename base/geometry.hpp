// Where voxels are: in their array, and in the world.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <string>

#include "base/portable.hpp"

namespace warplens {

/// Voxels along x, y and z, with x fastest in memory.
using Shape = std::array<Index, 3>;
using Vector3 = std::array<double, 3>;

constexpr char axisLetter(int axis) {
  return static_cast<char>('x' + axis);
}

constexpr Index voxelCount(const Shape& shape) {
  return shape[0] * shape[1] * shape[2];
}

/// The x, y and z of the voxel at a position in memory.
WARPLENS_HD inline Shape voxelAt(Index i, const Shape& shape) {
  // A division is dear on the GPU, and a remainder would be another.
  const Index line = i / shape[0];
  const Index slice = line / shape[1];
  return {i - line * shape[0], line - slice * shape[1], slice};
}

/// The voxels from `first` on, `shape` of them.
struct Box {
  Shape first{};
  Shape shape{};

  [[nodiscard]] WARPLENS_HD Index last(int axis) const { return first[axis] + shape[axis] - 1; }

  [[nodiscard]] WARPLENS_HD bool contains(const Shape& voxel) const {
    bool inside = true;
    for (int axis = 0; axis < 3; ++axis)
      inside = inside && voxel[axis] >= first[axis] && voxel[axis] <= last(axis);
    return inside;
  }

  [[nodiscard]] Shape nearestTo(Shape voxel) const {
    for (int axis = 0; axis < 3; ++axis) voxel[axis] = std::clamp(voxel[axis], first[axis], last(axis));
    return voxel;
  }

  /// Where one of its voxels is in an array of just these, and back.
  [[nodiscard]] WARPLENS_HD Index placeOf(const Shape& voxel) const {
    return ((voxel[2] - first[2]) * shape[1] + voxel[1] - first[1]) * shape[0] + voxel[0] - first[0];
  }
  [[nodiscard]] WARPLENS_HD Shape at(Index place) const {
    const Shape voxel = voxelAt(place, shape);
    return {first[0] + voxel[0], first[1] + voxel[1], first[2] + voxel[2]};
  }

  bool operator==(const Box&) const = default;
};

WARPLENS_HD inline Vector3 toVector(const Shape& voxel) {
  return {static_cast<double>(voxel[0]), static_cast<double>(voxel[1]), static_cast<double>(voxel[2])};
}

/// From voxel indices to positions in the world.
struct Affine {
  Vector3 origin{};
  std::array<Vector3, 3> steps{};

  WARPLENS_HD Vector3 operator()(const Vector3& voxel) const {
    Vector3 position = origin;
    for (int axis = 0; axis < 3; ++axis) {
      for (int world = 0; world < 3; ++world) position[world] += voxel[axis] * steps[axis][world];
    }
    return position;
  }
};

/// Where the voxels lie: voxel v is at origin + sum over axes a of v[a] * spacing[a] * direction[a].
struct Geometry {
  static constexpr std::string_view unknownUnit = "voxels";

  Vector3 spacing{1, 1, 1};
  std::string unit{unknownUnit};
  Vector3 origin{};
  std::array<Vector3, 3> direction{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  /// The world's axes point to the patient's left, posterior and superior.
  bool anatomical = false;
  /// A reader may keep its file's own account of the placement here, for the writer of the same format.
  std::shared_ptr<const std::string> sourceHeader;

  [[nodiscard]] bool hasUnit() const { return unit != unknownUnit; }
  /// Lengths are more than counts of voxels.
  [[nodiscard]] bool hasSize() const { return hasUnit() || spacing != Vector3{1, 1, 1}; }
  /// What to call lengths, also those of a spacing that came with no unit.
  [[nodiscard]] std::string lengthUnit() const { return hasSize() && !hasUnit() ? "units" : unit; }
  [[nodiscard]] Affine affine() const;
  /// Of the directions: negative if they mirror the world, and under 1 in size if the slices are sheared.
  [[nodiscard]] double determinant() const;
  [[nodiscard]] double voxelVolume() const;
  bool operator==(const Geometry& other) const;
};

}  // namespace warplens
