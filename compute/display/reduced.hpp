// A copy of a volume and its overlay that is small enough to draw in 3D. A cell stands for a block of voxels,
// all of which count.
#pragma once

#include "base/interval.hpp"
#include "compute/display/overlay.hpp"

namespace warplens {

using Rgba = std::array<std::uint8_t, 4>;
/// A colour for each paint, or for each level of a window.
using ColorTable = std::array<Rgba, 256>;

struct ReducedLook {
  /// The values from level 0 to level 255.
  Interval window;
  /// Their alpha is how much they hide what is behind.
  ColorTable levels{};
  ColorTable paints{};
  /// One voxel of an opaque paint fills its cell, so that a speck that is selected can be found.
  bool highlights = false;
};

struct ReducedVolume {
  /// The voxels that it stands for, and how many of them a cell has along each axis.
  Box box;
  Shape step{};
  Shape shape{};
  /// Of each cell's mean value.
  std::vector<std::uint8_t> levels;
  /// The paints over the levels, with a rim of one more cell on every side, which closes what the faces cut.
  /// An empty cell has the colour of its neighbours, so that blending leaves no dark edge.
  std::vector<Rgba> colors;
};

/// The cells are as near to cubes in the world as whole steps allow.
ReducedVolume reduceVolume(const Executor& executor, const Overlay& overlay, const ReducedLook& look,
                           Index mostCells);

}  // namespace warplens
