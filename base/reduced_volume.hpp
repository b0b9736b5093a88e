// A copy of a volume and its overlay that is small enough to draw in 3D.
#pragma once

#include "base/paints.hpp"

namespace warplens {

/// It says which block of voxels each cell of a reduced copy stands for.
struct CellLayout {
  Box box;
  /// A cell has this many voxels along each axis.
  Shape step{};
  Shape shape{};

  bool operator==(const CellLayout&) const = default;
};

/// It says how much each paint hides of what is behind it, from 0 to 255.
using Opacities = std::array<std::uint8_t, 256>;

struct CellPaints {
  /// Each cell has the most opaque paint among its voxels.
  std::vector<Paint> paints;
  std::vector<std::uint8_t> opacities;
};

}  // namespace warplens
