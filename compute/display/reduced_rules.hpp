#pragma once

#include "compute/display/overlay_rules.hpp"
#include "compute/display/reduced.hpp"

namespace warplens::display {

/// Calls `visit` with the place of each voxel of a cell, and gives how many there are.
template <class Visit>
WARPLENS_HD Index forEachVoxelOf(const CellLayout& cells, Index cell, const Visit& visit) {
  const Shape& shape = cells.box.shape;
  Box block{voxelAt(cell, cells.shape), cells.step};
  for (int axis = 0; axis < 3; ++axis) {
    block.first[axis] *= cells.step[axis];
    block.shape[axis] = std::min(cells.step[axis], shape[axis] - block.first[axis]);
  }
  for (Index z = block.first[2]; z <= block.last(2); ++z) {
    for (Index y = block.first[1]; y <= block.last(1); ++y) {
      const Index row = (z * shape[1] + y) * shape[0];
      for (Index place = row + block.first[0]; place <= row + block.last(0); ++place) visit(place);
    }
  }
  return voxelCount(block.shape);
}

struct ReduceValues {
  CellLayout cells;
  ArrayView values;
  double offset;
  double scale;
  float* means;

  WARPLENS_HD void operator()(Index cell) const {
    double sum = 0;
    Index count = 0;
    forEachVoxelOf(cells, cell, [&](Index place) {
      const double value = values.value(place);
      if (std::isnan(value)) return;
      sum += (value - offset) * scale;
      ++count;
    });
    means[cell] = static_cast<float>(count > 0 ? sum / static_cast<double>(count) : notANumber);
  }
};

struct ReducePaints {
  CellLayout cells;
  OverlayView overlay;
  const std::uint8_t* opacityOfPaint;
  bool highlights;
  Paint* paints;
  std::uint8_t* opacities;

  WARPLENS_HD void operator()(Index cell) const {
    Paint strongest = 0;
    int most = 0;
    Index squares = 0;
    const Index voxels = forEachVoxelOf(cells, cell, [&](Index place) {
      const Paint paint = overlay.paint(place);
      const int opacity = opacityOfPaint[paint];
      squares += Index{opacity} * opacity;
      if (opacity > most) strongest = paint;
      most = std::max(most, opacity);
    });
    // The root of the mean square keeps a vessel in sight that fills little of its cell.
    const float covered = sqrtf(static_cast<float>(squares) / static_cast<float>(voxels));
    paints[cell] = strongest;
    opacities[cell] = static_cast<std::uint8_t>(highlights && most == 255 ? 255 : rintf(covered));
  }
};

}  // namespace warplens::display
