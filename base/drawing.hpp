// What the user draws on a volume. Places are voxel indices of the whole volume, with fractions.
#pragma once

#include <vector>

#include "base/geometry.hpp"

namespace warplens {

/// The value of an axis that stands for none of the three.
inline constexpr int noAxis = -1;

/// A box is all the voxels between two corners, and a ball or a cylinder is round in the world.
struct Solid {
  enum class Kind : std::uint8_t { cylinder, ball, box };

  Kind kind = Kind::cylinder;
  /// A cylinder runs along it, through the whole volume.
  int axis = 2;
  Vector3 center{};
  /// It is in the shortest edge of a voxel.
  double radius = 0;
  Box box;

  bool operator==(const Solid&) const = default;
};

struct Stroke {
  /// A brush covers all that is near the line through the points. A loop covers what they enclose.
  enum class Tool : std::uint8_t { brush, loop };
  /// `keep` erases all that the stroke does not cover.
  enum class Effect : std::uint8_t { add, erase, keep };

  Tool tool = Tool::brush;
  Effect effect = Effect::add;
  /// With an axis, it stays in the slice across that axis in which its first point lies.
  int sliceAxis = noAxis;
  /// It is that of a brush, in the shortest edge of a voxel.
  double radius = 0;
  /// A loop that stays in no slice cuts through the whole volume along this.
  Vector3 direction{0, 0, 1};
  std::vector<Vector3> points;

  bool operator==(const Stroke&) const = default;
};

/// Gives each edge of a voxel as a multiple of the shortest. An axis of one voxel does not count as that.
inline Vector3 relativeEdges(const Shape& shape, const Vector3& spacing) {
  double shortest = infinity;
  for (int axis = 0; axis < 3; ++axis) {
    if (shape.at(axis) > 1) shortest = std::min(shortest, spacing.at(axis));
  }
  if (shortest == infinity) return {1, 1, 1};
  return {spacing[0] / shortest, spacing[1] / shortest, spacing[2] / shortest};
}

/// Gives the voxels that are in both. Its shape has a 0 if there are none.
inline Box intersection(const Box& a, const Box& b) {
  Box both;
  for (int axis = 0; axis < 3; ++axis) {
    both.first.at(axis) = std::max(a.first.at(axis), b.first.at(axis));
    both.shape.at(axis) = std::max<Index>(0, std::min(a.last(axis), b.last(axis)) - both.first.at(axis) + 1);
  }
  return both;
}

}  // namespace warplens
