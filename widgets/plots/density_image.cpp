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

/// A ramp of `levels` colours for each group.
std::vector<QRgb> makeRamps(bool grouped, Index peak) {
  std::vector<QRgb> ramps;
  for (int group = 0; group <= (grouped ? clusterColorCount : 0); ++group) {
    for (int step = 0; step < levels; ++step) {
      const double level = step / (levels - 1.0);
      ramps.push_back(grouped ? qPremultiply(shade(groupColor(group), level, peak).rgba()) : heat(level));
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
  const std::vector<QRgb> ramps = makeRamps(grouped, peak);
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
    entry.colors.push_back(grid.groups.empty() ? QColor(heat(level))
                                               : shade(groupColor(clusterColorCount), level, peak));
  }
  return entry;
}

}  // namespace warplens::widgets
