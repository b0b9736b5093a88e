// What the paints of each kind of overlay stand for, and their colours.
#pragma once

#include "app/model/view_data.hpp"
#include "widgets/chrome/legend.hpp"
#include "widgets/volume/cell_colors.hpp"

namespace warplens::gui {

struct PaintKeys {
  /// In 3D, a faint paint lets the others show through it.
  static constexpr std::uint8_t solid = 255;
  static constexpr std::uint8_t faint = 56;

  /// By paint, for the readout.
  QStringList names;
  widgets::ColorTable onSlices{};
  widgets::ColorTable inScene{};
  /// The solid paints are those of a selection.
  bool highlights = false;
  std::vector<widgets::Legend::Entry> legend;
  /// What the 3D view shows of them.
  std::vector<widgets::Legend::Entry> sceneLegend;
  /// If the paints are ranges of values, these part them.
  std::optional<std::vector<double>> clusterBounds;
};

widgets::Rgba toRgba(const QColor& color, std::uint8_t alpha);

PaintKeys keysOfSegmentation(const model::SegmentationData& segmentation);
PaintKeys keysOfMask(const model::MaskData& mask);
/// On the slices a region is only what is not dimmed.
PaintKeys keysOfRegion();
/// `title` names the values, and has their unit. The legend says so if their `extent` goes beyond the
/// `range`.
PaintKeys keysOfRamp(const QString& title, Interval range, Interval extent, bool hasSelection = false);
/// In 3D the largest phase, which is mostly the air around the rest, is left out, and the brightest other is
/// solid.
PaintKeys keysOfPhases(const model::PhaseData& phases);
/// With no clusters, the colours only tell neighbours apart.
PaintKeys keysOfObjects(const model::ClusterData* clusters, bool hasSelection);
ObjectPalette objectPalette(bool clustered);
inline constexpr ObjectPalette rampPalette{rampColors};

}  // namespace warplens::gui
