// What the paints of each kind of overlay stand for, and their colours.
#pragma once

#include "app/project/pictures.hpp"
#include "compute/display/reduced.hpp"
#include "widgets/chrome/legend.hpp"

namespace warplens::gui {

struct PaintKeys {
  /// In 3D, a faint paint lets the others show through it.
  static constexpr std::uint8_t solid = 255;
  static constexpr std::uint8_t faint = 56;

  /// By paint, for the readout.
  QStringList names;
  ColorTable onSlices{};
  ColorTable inScene{};
  /// The solid paints are those of a selection.
  bool highlights = false;
  std::vector<widgets::Legend::Entry> legend;
  /// What the 3D view shows of them.
  std::vector<widgets::Legend::Entry> sceneLegend;
};

Rgba toRgba(const QColor& color, std::uint8_t alpha);

PaintKeys keysOfSegmentation(const HysteresisParameters& parameters);
/// In 3D the largest phase, which is mostly the air around the rest, is left out, and the brightest other is
/// solid.
PaintKeys keysOfPhases(const Phases& phases);
/// With no clusters, the colours only tell neighbours apart.
PaintKeys keysOfObjects(int clusters, bool hasSelection);
ObjectPalette objectPalette(bool clustered);

}  // namespace warplens::gui
