#pragma once

#include "compute/display/overlay_rules.hpp"
#include "compute/display/reduced.hpp"

namespace warplens::display {

/// Folds the voxels of each cell into a `Fold::Total`, in the order of memory. A cell that crosses a seam is
/// begun by one rank and taken up by the next, so that it rounds as it does in one piece.
template <class Fold>
struct ReduceCells {
  using Total = Fold::Total;

  CellLayout cells;
  /// They are those of this rank.
  Range slices;
  Fold fold;
  /// These have a total for each cell of one layer.
  const Total* begun;
  Total* unfinished;
  /// The fold's results count from the first, and the calls from the second.
  Index firstOwnCell;
  Index firstCell;

  WARPLENS_HD void operator()(Index call) const {
    const Shape& shape = cells.box.shape;
    const Index cell = firstCell + call;
    Box block{voxelAt(cell, cells.shape), cells.step};
    const Index inLayer = block.first[1] * cells.shape[0] + block.first[0];
    for (int axis = 0; axis < 3; ++axis) {
      block.first[axis] *= cells.step[axis];
      block.shape[axis] = std::min(cells.step[axis], shape[axis] - block.first[axis]);
    }
    Total total = block.first[2] < slices.begin ? begun[inLayer] : Total{};
    const Index end = std::min(block.last(2) + 1, slices.end);
    for (Index z = std::max(block.first[2], slices.begin); z < end; ++z) {
      for (Index y = block.first[1]; y <= block.last(1); ++y) {
        const Index row = ((z - slices.begin) * shape[1] + y) * shape[0];
        for (Index place = row + block.first[0]; place <= row + block.last(0); ++place)
          fold.add(place, total);
      }
    }
    if (end > block.last(2)) {
      fold.finish(total, voxelCount(block.shape), cell - firstOwnCell);
    } else {
      unfinished[inLayer] = total;
    }
  }
};

struct FoldValues {
  struct Total {
    double sum = 0;
    Index count = 0;
  };

  ArrayView values;
  double offset;
  double scale;
  float* means;

  WARPLENS_HD void add(Index place, Total& total) const {
    const double value = values.value(place);
    if (std::isnan(value)) return;
    total.sum += (value - offset) * scale;
    ++total.count;
  }

  WARPLENS_HD void finish(const Total& total, Index /*voxels*/, Index cell) const {
    means[cell] =
        static_cast<float>(total.count > 0 ? total.sum / static_cast<double>(total.count) : notANumber);
  }
};

struct FoldPaints {
  struct Total {
    Index squares = 0;
    int most = 0;
    Paint strongest = 0;
  };

  OverlayView overlay;
  const std::uint8_t* opacityOfPaint;
  bool highlights;
  Paint* paints;
  std::uint8_t* opacities;

  WARPLENS_HD void add(Index place, Total& total) const {
    const Paint paint = overlay.paint(place);
    const int opacity = opacityOfPaint[paint];
    total.squares += Index{opacity} * opacity;
    if (opacity > total.most) total.strongest = paint;
    total.most = std::max(total.most, opacity);
  }

  WARPLENS_HD void finish(const Total& total, Index voxels, Index cell) const {
    // The root of the mean square keeps a vessel in sight that fills little of its cell.
    const float covered = sqrtf(static_cast<float>(total.squares) / static_cast<float>(voxels));
    paints[cell] = total.strongest;
    opacities[cell] = static_cast<std::uint8_t>(highlights && total.most == 255 ? 255 : rintf(covered));
  }
};

}  // namespace warplens::display
