#include "widgets/plots/density_image.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "compute/core/format.hpp"
#include "widgets/chrome/colors.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::widgets {
namespace {

constexpr int levels = 256;

QColor shade(QColor color, double level) {
  color.setAlphaF(static_cast<float>(0.22 + 0.78 * level * level));
  return color;
}

/// A ramp of `levels` colours for each group.
std::vector<QRgb> makeRamps(bool grouped) {
  std::vector<QRgb> ramps;
  for (int group = 0; group <= (grouped ? clusterColorCount : 0); ++group) {
    for (int step = 0; step < levels; ++step) {
      const double level = step / (levels - 1.0);
      ramps.push_back(grouped ? qPremultiply(shade(groupColor(group), level).rgba()) : viridis(level));
    }
  }
  return ramps;
}

}  // namespace

DensityImage::DensityImage(DensityGrid counted)
    : grid(std::move(counted)),
      peak(std::ranges::max(grid.counts)),
      image(grid.viewport.width, grid.viewport.height, QImage::Format_ARGB32_Premultiplied) {
  const bool grouped = !grid.groups.empty();
  const std::vector<QRgb> ramps = makeRamps(grouped);
  const float stepsPerLog = (levels - 1) / std::log2(static_cast<float>(std::max<Index>(peak, 2)));

  std::size_t cell = 0;
  for (int line = image.height() - 1; line >= 0; --line) {
    for (QRgb& pixel : std::span(reinterpret_cast<QRgb*>(image.scanLine(line)), image.width())) {
      const auto count = static_cast<float>(grid.counts[cell]);
      const int ramp = grouped ? grid.groups[cell] * levels : 0;
      pixel = count == 0 ? 0 : ramps[ramp + static_cast<int>(std::log2(count) * stepsPerLog)];
      ++cell;
    }
  }
}

Legend::Entry DensityImage::legend() const {
  Legend::Entry entry{.text = QObject::tr("%1 a cell, log scale").arg(toQt(formatCount(peak, "row"))),
                      .lowText = peak > 0 ? "1" : "0"};
  constexpr int stops = 8;
  for (int stop = 0; stop <= stops; ++stop) {
    const double level = static_cast<double>(stop) / stops;
    entry.colors.push_back(grid.groups.empty() ? QColor(viridis(level))
                                               : shade(groupColor(clusterColorCount), level));
  }
  return entry;
}

}  // namespace warplens::widgets
