#pragma once

#include <vector>

#include "compute/display/overlay.hpp"

namespace warplens {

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

/// Which voxel of a whole volume each pixel shows, a row of pixels after another.
struct Cut {
  SlicePlane plane;
  Shape shape{};
  Index position = 0;
  /// Of a projection: each pixel has a position of its own.
  Buffer<Index> depths;

  [[nodiscard]] Index width() const { return shape.at(plane.across); }
  [[nodiscard]] Index height() const { return shape.at(plane.up); }
};

enum class Projection : std::uint8_t { none, maximum, minimum };

/// The slice at `position`, or the first of the extreme voxels behind each pixel. A projection looks through
/// the prepared volume, which may be a crop of the whole; beside a crop it is the slice.
Cut makeCut(const Executor& executor, const Volume& prepared, SlicePlane plane, Index position,
            Projection projection);

/// The true values: those of `prepared` within its box, and those of `whole` around it.
std::vector<double> valuesOn(const Executor& executor, const Cut& cut, const Volume& whole,
                             const Volume& prepared);

struct PaintedSlice {
  std::vector<Paint> paints;
  /// Empty unless the overlay is of objects.
  std::vector<Index> labels;
};

PaintedSlice paintsOn(const Executor& executor, const Cut& cut, const Overlay& overlay);

}  // namespace warplens
