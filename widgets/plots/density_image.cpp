#include "widgets/plots/density_image.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "base/format.hpp"
#include "widgets/chrome/colors.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::widgets {
namespace {

constexpr int levels = 256;
constexpr int legendStops = 8;

/// Where all cells are sparse, a lone row must not be faint.
QColor shade(QColor color, double level, Index peak) {
  const double faintest = std::max(0.25, 1 / std::log2(static_cast<double>(peak) + 2));
  color.setAlphaF(static_cast<float>(std::lerp(faintest, 1, level * level)));
  return color;
}

/// The darkest end of viridis would be lost on the dark theme.
QRgb heat(double level) {
  return viridis(std::lerp(0.15, 1, level));
}

template <class ColorAt>
void appendRamp(std::vector<QRgb>& ramps, const ColorAt& colorAt) {
  for (int step = 0; step < levels; ++step) ramps.push_back(qPremultiply(colorAt(step / (levels - 1.0))));
}

/// `colorOf` gets a cell and its level. It is also called for empty cells, since a branch would cost more.
template <class ColorOf>
QImage paint(const model::Density& grid, const ColorOf& colorOf) {
  QImage image(grid.viewport.width, grid.viewport.height, QImage::Format_ARGB32_Premultiplied);
  const std::span cellLevels(grid.levels);
  std::size_t cell = 0;
  for (int line = image.height() - 1; line >= 0; --line) {
    for (QRgb& pixel : std::span(reinterpret_cast<QRgb*>(image.scanLine(line)), image.width())) {
      const int level = cellLevels[cell];
      pixel = colorOf(cell, level) * static_cast<QRgb>(level != 0);
      ++cell;
    }
  }
  return image;
}

}  // namespace

int Coloring::layers() const {
  return std::min(groups.value_or(0), clusterColorCount);
}

QColor Coloring::ofShade(double value) const {
  if (!shades || !std::isfinite(value)) return noGroupColor;
  return heat(shades->width() > 0 ? (value - shades->low) / shades->width() : 0.5);
}

std::vector<QColor> Coloring::ramp() {
  std::vector<QColor> colors;
  for (int stop = 0; stop <= legendStops; ++stop) colors.emplace_back(heat(stop / double{legendStops}));
  return colors;
}

DensityImage::DensityImage(model::Density counted, const Coloring& coloring) : grid(std::move(counted)) {
  std::vector<QRgb> ramps;
  if (coloring.shades) {
    appendRamp(ramps, [](double level) {
      return heat(std::min(1.0, level * (levels - 1) / (model::Density::noShade - 1)));
    });
    ramps[model::Density::noShade] = QColor(noGroupColor).rgb();
    image = paint(grid, [&](std::size_t cell, int) { return ramps[grid.shades[cell]]; });
    return;
  }
  if (!coloring.groups) appendRamp(ramps, heat);
  for (int layer = 0; coloring.groups && layer <= coloring.layers(); ++layer) {
    const QColor color = layer < coloring.layers() ? clusterColor(layer) : noGroupColor;
    appendRamp(ramps, [&](double level) { return shade(color, level, grid.peak).rgba(); });
  }
  image = paint(grid, [&, lastLayer = coloring.layers()](std::size_t cell, int step) {
    return ramps[(coloring.groups ? std::min<int>(grid.layers[cell], lastLayer) * levels : 0) + step];
  });
}

DensityImage DensityImage::faded(model::Density counted) {
  DensityImage density;
  density.grid = std::move(counted);

  std::vector<QRgb> ramp;
  appendRamp(ramp, [](double level) {
    return (noGroupColor & RGB_MASK) | static_cast<QRgb>(std::lerp(50, 140, level * level)) << 24;
  });
  density.image = paint(density.grid, [&](std::size_t, int step) { return ramp[step]; });
  return density;
}

Legend::Entry DensityImage::legend() const {
  Legend::Entry entry{.text = QObject::tr("%1 a cell, log scale").arg(toQt(formatCount(grid.peak, "row"))),
                      .colors = Coloring::ramp(),
                      .lowText = grid.peak > 0 ? "1" : "0"};
  for (int stop = 0; !grid.layers.empty() && stop <= legendStops; ++stop)
    entry.colors[stop] = shade(noGroupColor, stop / double{legendStops}, grid.peak);
  return entry;
}

}  // namespace warplens::widgets
