// Slices and projections. Each rank samples its own voxels, and every rank gets the whole picture.
#pragma once

#include <vector>

#include "compute/display/overlay.hpp"

namespace warplens {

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

/// The slice at `position`, or the first of the extreme voxels behind each pixel. A projection looks through
/// the prepared volume, which may be a crop of the whole; beside a crop it is the slice.
Cut makeCut(const Executor& executor, const Volume& prepared, SlicePlane plane, Index position,
            Projection projection);

/// The true values: those of `prepared` within its box, and those of `whole` around it. NaN is beyond both.
std::vector<double> valuesOn(const Executor& executor, const Cut& cut, const Volume& whole,
                             const Volume& prepared);

PaintedSlice paintsOn(const Executor& executor, const Cut& cut, const Overlay& overlay);

}  // namespace warplens
