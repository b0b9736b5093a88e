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

struct FindExtremes {
  /// Where the pixels are, at the front of the box.
  CutView front;
  Box box;
  ArrayView values;
  Index stride;
  Index length;
  /// 1 for the maximum, -1 for the minimum.
  double sign;
  /// For the pixels beside the box.
  Index fallback;
  Index* depths;

  WARPLENS_HD void operator()(Index pixel) const {
    const Shape voxel = front.voxel(pixel);
    depths[pixel] = box.contains(voxel) ? front.position + extremeFrom(box.placeOf(voxel)) : fallback;
  }

  [[nodiscard]] WARPLENS_HD Index extremeFrom(Index first) const {
    return visitScalar(values.type, [&](auto zero) {
      double best = -infinity;
      Index where = 0;
      for (Index depth = 0; depth < length; ++depth) {
        const double value =
            sign * static_cast<double>(values.typed<decltype(zero)>()[first + depth * stride]);
        where = value > best ? depth : where;
        best = value > best ? value : best;
      }
      return where;
    });
  }
};

struct SampleValues {
  CutView cut;
  Box wholeBox;
  ArrayView whole;
  Box preparedBox;
  ArrayView prepared;
  double* values;

  WARPLENS_HD void operator()(Index pixel) const {
    const Shape voxel = cut.voxel(pixel);
    if (preparedBox.contains(voxel)) {
      values[pixel] = prepared.value(preparedBox.placeOf(voxel));
    } else {
      values[pixel] = wholeBox.contains(voxel) ? whole.value(wholeBox.placeOf(voxel)) : notANumber;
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
