// Distances by trying every pair of voxels, and masks to try them on.
#pragma once

#include <cmath>

#include "tests/compute/volume_reference.hpp"

namespace warplens::test {

/// Their ratios square without rounding, so lengths that are equal come out so.
inline constexpr std::array<Vector3, 3> exactSpacings{{{1, 1, 1}, {0.5, 0.5, 1.25}, {6, 2, 3}}};

inline constexpr std::array<Shape, 9> smallShapes{{{1, 1, 1},
                                                   {150, 1, 1},
                                                   {1, 1, 150},
                                                   {2, 3, 30},
                                                   {65, 5, 4},
                                                   {1, 20, 20},
                                                   {37, 1, 20},
                                                   {70, 30, 1},
                                                   {19, 17, 13}}};

struct Grid {
  Shape shape;
  Vector3 spacing{1, 1, 1};

  [[nodiscard]] double shortestEdge() const {
    double shortest = voxelCount(shape) > 1 ? infinity : 1;
    for (int axis = 0; axis < 3; ++axis) {
      if (shape.at(axis) > 1) shortest = std::min(shortest, spacing.at(axis));
    }
    return shortest;
  }

  [[nodiscard]] double squaredDistance(const Shape& a, const Shape& b) const {
    const double x = static_cast<double>(a[0] - b[0]) * spacing[0];
    const double y = static_cast<double>(a[1] - b[1]) * spacing[1];
    const double z = static_cast<double>(a[2] - b[2]) * spacing[2];
    return x * x + y * y + z * z;
  }

  template <class Test>
  [[nodiscard]] Flags flagsWhere(const Test& test) const {
    Flags flags(voxelCount(shape));
    for (Index voxel = 0; voxel < std::ssize(flags); ++voxel)
      flags[voxel] = test(indicesOf(voxel, shape)) ? 1 : 0;
    return flags;
  }

  /// From each voxel to the nearest whose flag is `wanted`.
  [[nodiscard]] Doubles squaresTo(const Flags& flags, std::uint8_t wanted) const {
    std::vector<Shape> sites;
    for (Index voxel = 0; voxel < std::ssize(flags); ++voxel) {
      if (flags[voxel] == wanted) sites.push_back(indicesOf(voxel, shape));
    }
    Doubles squares(flags.size(), 0);
    for (Index voxel = 0; voxel < std::ssize(flags); ++voxel) {
      if (flags[voxel] == wanted) continue;
      const Shape at = indicesOf(voxel, shape);
      double least = infinity;
      for (const Shape& site : sites) least = std::min(least, squaredDistance(at, site));
      squares[voxel] = least;
    }
    return squares;
  }

  /// Balls of many sizes that overlap, with a share of all voxels flipped.
  [[nodiscard]] Flags lumps(double flipped) const {
    const Index count = 2 + voxelCount(shape) / 300;
    const Indices centres = uniformIntegers<Index>(count, 0, voxelCount(shape) - 1, 1);
    const Doubles radii = uniformReals<double>(count, shortestEdge(), 7 * shortestEdge(), 2);
    const Flags flips = randomFlags(shape, flipped);
    return flagsWhere([&](const Shape& at) {
      bool inside = false;
      for (Index i = 0; i < count; ++i)
        inside = inside || squaredDistance(at, indicesOf(centres[i], shape)) <= radii[i] * radii[i];
      return inside != (flips[voxelOf(at, shape)] != 0);
    });
  }
};

inline std::vector<Grid> smallGrids() {
  std::vector<Grid> grids;
  for (const Shape& shape : smallShapes) {
    for (const Vector3& spacing : exactSpacings) grids.push_back({shape, spacing});
  }
  return grids;
}

inline std::ostream& operator<<(std::ostream& out, const Grid& grid) {
  for (int axis = 0; axis < 3; ++axis) out << grid.shape.at(axis) << " of " << grid.spacing.at(axis) << "; ";
  return out;
}

}  // namespace warplens::test
