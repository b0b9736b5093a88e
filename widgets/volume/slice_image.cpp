#include "widgets/volume/slice_image.hpp"

#include <cmath>

#include "widgets/chrome/colors.hpp"

namespace warplens::widgets {
namespace {

QRgb covered(const Rgba& under, const Rgba& over) {
  const auto mix = [&](int channel) {
    return (under[channel] * (255 - over[3]) + over[channel] * over[3]) / 255;
  };
  return qRgb(mix(0), mix(1), mix(2));
}

struct PixelSampler {
  const SliceContent* content;
  const SliceLook* look;
  std::span<const Index> columns;
  std::span<const Index> rows;
  /// Of an outline, in pixels.
  int thickness;

  /// The picture's own edge makes no outline.
  [[nodiscard]] Paint paintAt(Index x, Index y) const {
    const Index column = columns[std::clamp<Index>(x, 0, std::ssize(columns) - 1)];
    const Index row = rows[std::clamp<Index>(y, 0, std::ssize(rows) - 1)];
    return column < 0 || row < 0 ? 0 : content->painted.paints[row + column];
  }

  [[nodiscard]] bool isWithin(Paint paint, Index x, Index y) const {
    return paintAt(x - thickness, y) == paint && paintAt(x + thickness, y) == paint &&
           paintAt(x, y - thickness) == paint && paintAt(x, y + thickness) == paint;
  }

  /// Colours add up, as light does.
  [[nodiscard]] Rgba blend(Index voxel) const {
    std::array<double, 3> sums{};
    for (std::size_t i = 0; i < std::min(content->blended.size(), look->channels.size()); ++i) {
      const auto& [window, color] = look->channels[i];
      const double level = std::min((content->blended[i][voxel] - window.low) / window.width(), 1.0);
      if (level > 0) {
        sums = {sums[0] + level * qRed(color), sums[1] + level * qGreen(color),
                sums[2] + level * qBlue(color)};
      }
    }
    const auto byte = [&](int part) { return static_cast<std::uint8_t>(std::min(sums.at(part), 255.0)); };
    return {byte(0), byte(1), byte(2), 255};
  }

  void drawRow(Index y, QRgb* pixels) const {
    const double levelsPerValue = 255 / look->window.width();
    for (Index x = 0; x < std::ssize(columns); ++x) {
      if (columns[x] < 0) continue;
      const Index voxel = rows[y] + columns[x];
      const double level = (content->values[voxel] - look->window.low) * levelsPerValue;
      const std::size_t step =
          level > 0 ? static_cast<std::size_t>(std::min(level, 255.0)) : 0;  // NaN is lowest.
      const Rgba shade = content->blended.empty() ? look->levels[step] : blend(voxel);
      const Paint paint = content->painted.paints.empty() ? 0 : content->painted.paints[voxel];
      const bool bare = paint == 0 || (look->outlined && paint != outsidePaint && isWithin(paint, x, y));
      pixels[x] = bare ? qRgb(shade[0], shade[1], shade[2]) : covered(shade, look->paints[paint]);
    }
  }
};

}  // namespace

QImage drawSlice(const SliceContent& content, const SliceLook& look, std::span<const Index> columns,
                 std::span<const Index> rows, double pixelRatio) {
  QImage image(static_cast<int>(columns.size()), static_cast<int>(rows.size()), QImage::Format_RGB32);
  image.setDevicePixelRatio(pixelRatio);
  image.fill(QColor(scanBackground));
  const PixelSampler sampler{&content, &look, columns, rows, static_cast<int>(std::ceil(pixelRatio))};
  for (int y = 0; y < image.height() && !content.values.empty(); ++y) {
    if (rows[y] >= 0) sampler.drawRow(y, reinterpret_cast<QRgb*>(image.scanLine(y)));
  }
  return image;
}

}  // namespace warplens::widgets
