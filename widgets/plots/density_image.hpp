#pragma once

#include <QImage>
#include <optional>

#include "app/model/queries/plot_queries.hpp"
#include "widgets/chrome/legend.hpp"

namespace warplens::widgets {

/// What the colours of a scatter plot stand for: groups, values, or by default nothing but density.
struct Coloring {
  std::optional<int> groups;
  /// The values at the two ends of the ramp.
  std::optional<Interval> shades;

  /// Groups repeat their colours after this many.
  [[nodiscard]] int layers() const;
  [[nodiscard]] QColor ofShade(double value) const;
  /// The ramp of `ofShade`, for a legend.
  static std::vector<QColor> ramp();
};

/// A density grid in colour. Counts are on a logarithmic scale: viridis, or each cell's main group ever more
/// opaque.
struct DensityImage {
  DensityImage() = default;
  DensityImage(model::Density counted, const Coloring& coloring);
  /// In pale grey, to lie under a selection.
  static DensityImage faded(model::Density counted);

  /// Of the counts.
  [[nodiscard]] Legend::Entry legend() const;
  [[nodiscard]] Index rows() const { return grid.rows; }

  model::Density grid;

  /// Top row first. Empty cells are transparent.
  QImage image;
};

}  // namespace warplens::widgets
