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

  [[nodiscard]] bool shadesLike(const SliceLook& other) const {
    return window == other.window && levels == other.levels && channels == other.channels;
  }
};

/// For each column and each row of pixels, what it adds to the place of its voxel in the slice; negative
/// beside the slice.
struct SlicePixels {
  std::vector<Index> columns;
  std::vector<Index> rows;
  double ratio = 1;
};

/// The values alone. They stay as they are while a threshold or a slider is dragged, so a view keeps this.
QImage drawShades(const SliceContent& content, const SliceLook& look, const SlicePixels& pixels);

/// Covers them with the overlay.
QImage withPaints(QImage shades, std::span<const Paint> paints, const SliceLook& look,
                  const SlicePixels& pixels);

}  // namespace warplens::widgets
