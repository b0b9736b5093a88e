// Colours the reduced copy of a volume here, so that a change of contrast asks nothing of the engine.
#pragma once

#include <stop_token>

#include "base/interval.hpp"
#include "base/reduced_volume.hpp"

namespace warplens::widgets {

using Rgba = std::array<std::uint8_t, 4>;

/// It has a colour for each paint, or for each level of a window.
using ColorTable = std::array<Rgba, 256>;

struct CellLook {
  /// These values go from level 0 to level 255.
  Interval window;
  /// Their alpha is how much they hide of what is behind.
  ColorTable levels{};
  ColorTable paints{};
};

struct ColoredCells : CellLayout {
  /// It has the level of each cell's mean value.
  std::vector<std::uint8_t> levels;
  /// It has the paints over the levels, with a rim of one more cell on every side, which closes what the
  /// faces cut. An empty cell has the colour of its neighbours, so that blending leaves no dark edge.
  std::vector<Rgba> colors;
};

/// `painted` may be empty. This is slow, so a worker should call it. Throws Cancelled.
ColoredCells colorCells(const CellLayout& cells, const std::vector<float>& values, const CellPaints& painted,
                        const CellLook& look, const std::stop_token& stop = {});

}  // namespace warplens::widgets
