#include "widgets/volume/slice_image.hpp"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "widgets/chrome/colors.hpp"

namespace warplens::widgets {
namespace {

/// Gives each pixel `ofVoxel(place)`, or `beside` where there is no voxel.
template <class Pixel, class OfVoxel>
void sample(const SlicePixels& pixels, Pixel beside, Pixel* line, const OfVoxel& ofVoxel) {
  const std::size_t width = pixels.columns.size();
  for (Index before = -1; const Index row : pixels.rows) {
    if (row < 0) {
      std::fill_n(line, width, beside);
    } else if (row == before) {
      std::copy_n(line - width, width, line);
    } else {
      std::ranges::transform(pixels.columns, line,
                             [&](Index column) { return column < 0 ? beside : ofVoxel(row + column); });
    }
    before = row;
    line += width;
  }
}

QImage blankImage(const SlicePixels& pixels, QImage::Format format) {
  QImage image(static_cast<int>(pixels.columns.size()), static_cast<int>(pixels.rows.size()), format);
  image.setDevicePixelRatio(pixels.ratio);
  return image;
}

QRgb* colorsOf(QImage& image) {
  return reinterpret_cast<QRgb*>(image.bits());
}

/// Colours add up, as light does.
QRgb blendChannels(const SliceContent& content, const SliceLook& look, Index voxel) {
  std::array<double, 3> sums{};
  for (std::size_t i = 0; i < std::min(content.blended.size(), look.channels.size()); ++i) {
    const auto& [window, color] = look.channels[i];
    const double level = std::min((content.blended[i][voxel] - window.low) / window.width(), 1.0);
    if (level > 0)
      sums = {sums[0] + level * qRed(color), sums[1] + level * qGreen(color), sums[2] + level * qBlue(color)};
  }
  const auto byte = [&](int part) { return static_cast<int>(std::min(sums.at(part), 255.0)); };
  return qRgb(byte(0), byte(1), byte(2));
}

/// Clears the pixels whose neighbours have the same paint. The picture's own edge makes no outline.
std::vector<Paint> outlinesOf(const std::vector<Paint>& areas, const SlicePixels& pixels) {
  const auto thickness = static_cast<Index>(std::ceil(pixels.ratio));
  const Index width = std::ssize(pixels.columns);
  const Index height = std::ssize(pixels.rows);
  const auto lineAt = [&](Index y) { return areas.data() + std::clamp<Index>(y, 0, height - 1) * width; };
  std::vector<Paint> outlines = areas;
  for (Index y = 0; y < height; ++y) {
    const Paint* const line = lineAt(y);
    const Paint* const above = lineAt(y - thickness);
    const Paint* const below = lineAt(y + thickness);
    for (Index x = 0; x < width; ++x) {
      const Paint paint = line[x];
      if (paint != outsidePaint && above[x] == paint && below[x] == paint &&
          line[std::max<Index>(x - thickness, 0)] == paint &&
          line[std::min(x + thickness, width - 1)] == paint)
        outlines[y * width + x] = 0;
    }
  }
  return outlines;
}

}  // namespace

QImage drawShades(const SliceContent& content, const SliceLook& look, const SlicePixels& pixels) {
  QImage image = blankImage(pixels, QImage::Format_RGB32);
  const QRgb beside = QColor(scanBackground).rgb();
  if (content.values.empty()) {
    image.fill(beside);
  } else if (!content.blended.empty()) {
    sample(pixels, beside, colorsOf(image), [&](Index voxel) { return blendChannels(content, look, voxel); });
  } else {
    const double levelsPerValue = 255 / look.window.width();
    sample(pixels, beside, colorsOf(image), [&](Index voxel) {
      const double level = (content.values[voxel] - look.window.low) * levelsPerValue;
      const Rgba& shade =
          look.levels[level > 0 ? static_cast<int>(std::min(level, 255.0)) : 0];  // NaN is lowest.
      return qRgb(shade[0], shade[1], shade[2]);
    });
  }
  return image;
}

QImage withPaints(QImage shades, std::span<const Paint> paints, const SliceLook& look,
                  const SlicePixels& pixels) {
  if (paints.empty() || shades.isNull()) return shades;
  std::vector<Paint> ofPixels(pixels.columns.size() * pixels.rows.size());
  sample(pixels, Paint{0}, ofPixels.data(), [paints](Index voxel) { return paints[voxel]; });
  if (look.outlined) ofPixels = outlinesOf(ofPixels, pixels);

  std::array<QRgb, std::tuple_size_v<ColorTable>> colors{};
  std::ranges::transform(look.paints, colors.begin(), [](const Rgba& color) {
    return qPremultiply(qRgba(color[0], color[1], color[2], color[3]));
  });
  colors[0] = 0;
  QImage overlay = blankImage(pixels, QImage::Format_ARGB32_Premultiplied);
  std::ranges::transform(ofPixels, colorsOf(overlay), [&](Paint paint) { return colors[paint]; });
  QPainter(&shades).drawImage(0, 0, overlay);
  return shades;
}

}  // namespace warplens::widgets
