// The values that pass between a volume on its device and the views of it.
#pragma once

#include <vector>

#include "base/geometry.hpp"

namespace warplens {

/// Each voxel under an overlay has a paint: a small number, for which a view has a colour. 0 is none.
using Paint = std::uint8_t;

/// The paints of a segmentation.
enum class VoxelClass : Paint {
  background,
  strong,
  weakKept,
  weakDropped,  ///< Or, when classifying, undecided
  cleanedAway,
  filled
};

/// Under any overlay, the voxels outside its region have this paint.
inline constexpr Paint outsidePaint = 255;

/// The paints of a range of values go from 1 to this.
inline constexpr int rampColors = 250;

/// The paints of objects: 1 to `colors`, and then these two.
struct ObjectPalette {
  int colors = 1;

  [[nodiscard]] WARPLENS_HD Paint noCluster() const { return static_cast<Paint>(colors + 1); }
  [[nodiscard]] WARPLENS_HD Paint unselected() const { return static_cast<Paint>(colors + 2); }
};

/// In the indices of the whole volume.
struct Ray {
  Vector3 start{};
  Vector3 direction{};
};

/// Which of a volume's axes (0, 1, 2) run along a slice's rows and columns.
struct SlicePlane {
  int across = 0;
  int up = 1;

  [[nodiscard]] WARPLENS_HD int normal() const { return 3 - across - up; }

  [[nodiscard]] WARPLENS_HD Shape voxel(Index column, Index row, Index depth) const {
    const auto along = [&](int axis) {
      if (axis == across) return column;
      return axis == up ? row : depth;
    };
    return {along(0), along(1), along(2)};
  }
};

/// Gives the paint of a value, which stops at the ends of the range.
WARPLENS_HD inline Paint rampPaint(double value, double low, double high) {
  const double share = high > low ? (value - low) / (high - low) : 0.5;
  return static_cast<Paint>(1 + std::min(std::max(share * rampColors, 0.0), rampColors - 1.0));
}

enum class Projection : std::uint8_t { none, maximum, minimum };

struct PaintedSlice {
  std::vector<Paint> paints;
  /// Empty unless the overlay is of objects.
  std::vector<Index> labels;
};

}  // namespace warplens
