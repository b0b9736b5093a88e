#pragma once

#include "compute/display/overlay_rules.hpp"
#include "compute/display/slice.hpp"

namespace warplens::display {

struct CutView {
  SlicePlane plane;
  Index width;
  Index position;
  const Index* depths;

  static CutView of(const Cut& cut) { return {cut.plane, cut.width(), cut.position, cut.depths.data()}; }

  [[nodiscard]] WARPLENS_HD Shape voxel(Index pixel) const {
    return plane.voxel(pixel % width, pixel / width, depths != nullptr ? depths[pixel] : position);
  }
};

/// It is one rank's part of a volume, as a rule sees it.
struct HeldVoxels {
  Box box;
  Box own;
  ArrayView values;

  /// Gives 0 for a voxel of another rank.
  [[nodiscard]] WARPLENS_HD double valueAt(const Shape& voxel) const {
    return own.contains(voxel) ? values.value(own.placeOf(voxel)) : 0;
  }
};

struct Extreme {
  /// It is the stored number times the sign.
  double height;
  Index depth;
};

struct FindExtremes {
  /// Where the pixels are, at the front of this rank's box.
  CutView front;
  HeldVoxels volume;
  Index stride;
  /// 1 for the maximum, -1 for the minimum.
  double sign;
  /// For the pixels beside the box.
  Index fallback;
  Index* depths;
  /// May be null.
  double* heights;

  WARPLENS_HD void operator()(Index pixel) const {
    const Shape voxel = front.voxel(pixel);
    Extreme found{-infinity, volume.box.contains(voxel) ? front.position : fallback};
    if (volume.own.contains(voxel)) found = extremeFrom(volume.own.placeOf(voxel));
    depths[pixel] = found.depth;
    if (heights != nullptr) heights[pixel] = found.height;
  }

  [[nodiscard]] WARPLENS_HD Extreme extremeFrom(Index first) const {
    const ArrayView& values = volume.values;
    const Index length = volume.own.shape[front.plane.normal()];
    return visitScalar(values.type, [&](auto zero) {
      double best = -infinity;
      Index where = 0;
      for (Index depth = 0; depth < length; ++depth) {
        const double value =
            sign * static_cast<double>(values.typed<decltype(zero)>()[first + depth * stride]);
        where = value > best ? depth : where;
        best = value > best ? value : best;
      }
      return Extreme{best, front.position + where};
    });
  }
};

struct SampleValues {
  CutView cut;
  HeldVoxels whole;
  HeldVoxels prepared;
  double* values;

  WARPLENS_HD void operator()(Index pixel) const {
    const Shape voxel = cut.voxel(pixel);
    if (prepared.box.contains(voxel)) {
      values[pixel] = prepared.valueAt(voxel);
    } else {
      values[pixel] = whole.box.contains(voxel) ? whole.valueAt(voxel) : notANumber;
    }
  }
};

struct SamplePaints {
  CutView cut;
  OverlayView overlay;
  Paint* paints;
  /// May be null.
  Index* labels;

  WARPLENS_HD void operator()(Index pixel) const {
    const Shape voxel = cut.voxel(pixel);
    const bool inside = overlay.box.contains(voxel);
    paints[pixel] = inside ? overlay.paint(overlay.box.placeOf(voxel)) : 0;
    if (labels != nullptr) labels[pixel] = inside ? overlay.number(overlay.box.placeOf(voxel)) : 0;
  }
};

}  // namespace warplens::display
