#pragma once

#include <QImage>

#include "compute/display/scatter.hpp"
#include "widgets/chrome/legend.hpp"

namespace warplens::widgets {

/// A density grid in colour, on a logarithmic scale: viridis, or each cell's main cluster ever more opaque.
/// Any thread may make one.
struct DensityImage {
  DensityImage() = default;
  explicit DensityImage(DensityGrid counted);

  [[nodiscard]] Legend::Entry legend() const;

  DensityGrid grid;
  Index peak = 0;
  /// Top row first. Empty cells are transparent.
  QImage image;
};

}  // namespace warplens::widgets
