#pragma once

#include "compute/display/overlay.hpp"

namespace warplens::display {

/// An Overlay as a rule sees it. What it does not have is null.
struct OverlayView {
  /// It has the voxels of this rank.
  Box box;
  segmenting::MaskView weak;
  segmenting::MaskView strong;
  segmenting::MaskView settled;
  segmenting::MaskView foreground;
  ArrayView values;
  PhasesView phases;
  LabelsView labels;
  const Paint* paintOfObject = nullptr;
  Interval ramp;
  segmenting::MaskView region;

  static OverlayView of(const Executor& executor, const Overlay& overlay);

  /// These take a voxel's place in the box.
  [[nodiscard]] WARPLENS_HD Index label(Index place) const {
    return labels.runs.mask.words != nullptr ? labels.at(place) : 0;
  }

  [[nodiscard]] WARPLENS_HD Index number(Index place) const { return labels.numberOf(label(place)); }

  [[nodiscard]] WARPLENS_HD Paint paint(Index place) const {
    if (region.words != nullptr && !region.has(place)) return outsidePaint;
    if (ramp.high > 0)
      return values.value(place) > 0 ? rampPaint(values.value(place), ramp.low, ramp.high) : 0;
    if (foreground.words != nullptr) return static_cast<Paint>(classOf(place));
    if (phases.count > 0) return static_cast<Paint>(phases.of(values.value(place)) + 1);  // None wraps to 0.
    const Index object = label(place);
    return object > 0 ? paintOfObject[object - 1] : 0;
  }

  [[nodiscard]] WARPLENS_HD VoxelClass classOf(Index place) const {
    if (settled.has(place)) {
      if (!foreground.has(place)) return VoxelClass::cleanedAway;
      return strong.has(place) ? VoxelClass::strong : VoxelClass::weakKept;
    }
    if (foreground.has(place)) return VoxelClass::filled;
    return weak.has(place) ? VoxelClass::weakDropped : VoxelClass::background;
  }
};

struct PaintObjects {
  ArrayView values;
  RowFilter selection;
  ObjectPalette palette;
  bool isRamp;
  Interval range;
  /// It is that of this rank's first row.
  Index firstObject;
  Paint* paints;

  WARPLENS_HD void operator()(Index object) const {
    const bool hasValues = values.data != nullptr;
    if (!selection.keeps(object)) {
      paints[object] = palette.unselected();
    } else if (hasValues && values.isMissing(object)) {
      paints[object] = palette.noCluster();
    } else if (hasValues && isRamp) {
      paints[object] = rampPaint(values.value(object), range.low, range.high);
    } else {
      paints[object] = static_cast<Paint>(
          1 + (hasValues ? values.stored<Index>(object) : firstObject + object) % palette.colors);
    }
  }
};

/// Samples the overlay along a line.
struct TraceRay {
  OverlayView overlay;
  Vector3 start;
  Vector3 step;
  Paint* paints;

  [[nodiscard]] WARPLENS_HD Shape voxelOf(Index i) const {
    Shape voxel{};
    for (int axis = 0; axis < 3; ++axis)
      voxel[axis] = static_cast<Index>(std::rint(start[axis] + static_cast<double>(i) * step[axis]));
    return voxel;
  }

  WARPLENS_HD void operator()(Index i) const {
    const Shape voxel = voxelOf(i);
    paints[i] = overlay.box.contains(voxel) ? overlay.paint(overlay.box.placeOf(voxel)) : 0;
  }
};

}  // namespace warplens::display
