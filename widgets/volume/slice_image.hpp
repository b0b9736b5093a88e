// A slice is drawn for each pixel of the screen, so the time does not grow with the slice, and an outline is
// as fine at any zoom.
#pragma once

#include <QImage>
#include <span>

#include "base/paints.hpp"
#include "widgets/volume/cell_colors.hpp"

namespace warplens::widgets {

/// A row after another.
struct SliceContent {
  Index position = 0;
  std::vector<double> values;
  /// Of a projection: each voxel's own position.
  std::vector<Index> depths;
  /// Empty until there is an overlay.
  PaintedSlice painted;
  /// If there are any, the values of these channels are shown instead.
  std::vector<std::vector<double>> blended;
};

/// A channel that is blended goes from black to its colour.
struct ChannelLook {
  Interval window{0, 1};
  QRgb color = 0;

  bool operator==(const ChannelLook&) const = default;
};

struct SliceLook {
  /// The values from the first level to the last.
  Interval window{0, 1};
  ColorTable levels{};
  /// Their alpha is how much they cover the levels.
  ColorTable paints{};
  bool outlined = false;
  std::vector<ChannelLook> channels;
};

/// For each column and each row of pixels, what it adds to the place of its voxel in the slice; negative
/// beside the slice.
QImage drawSlice(const SliceContent& content, const SliceLook& look, std::span<const Index> columns,
                 std::span<const Index> rows, double pixelRatio);

}  // namespace warplens::widgets
