// Each voxel of the foreground is the centre of a ball: the voxels that are nearer to it than the background
// is. A ball that lies within a neighbour's adds nothing to the thickness, and the others make up the ridge.
#pragma once

#include "compute/core/atomic.hpp"
#include "compute/distance/metric.hpp"

namespace warplens::distances {

/// A step to a neighbour has a kind, from 1 to 7, with a bit for each axis that it moves along.
inline constexpr int stepKinds = 8;

/// For a whole squared radius and a kind of step: the greatest squared distance, from the neighbour, of a
/// voxel of the ball. A larger ball there holds this one.
using Enclosures = Packet<float, stepKinds>;

/// Enters an offset under the least squared radius whose ball has it.
struct EnterOffset {
  Metric metric;
  Shape offsets;
  Enclosures* enclosures;
  Index count;

  WARPLENS_HD void operator()(Index i) const {
    const Shape offset = voxelAt(i, offsets);
    const float square = metric.squared(offset);
    if (square >= static_cast<float>(count - 1)) return;
    for (int kind = 1; kind < stepKinds; ++kind) {
      raiseTo(enclosures[static_cast<Index>(square) + 1][kind],
              metric.squared({offset[0] + (kind & 1), offset[1] + (kind >> 1 & 1), offset[2] + (kind >> 2)}));
    }
  }
};

struct KeepRidge {
  const float* squares;
  Shape shape;
  const Enclosures* enclosures;
  Index count;
  float* ridge;

  WARPLENS_HD void operator()(Index voxel) const {
    const float square = squares[voxel];
    const bool isListed = square > 0 && square <= static_cast<float>(count - 1);
    ridge[voxel] = isListed && isEnclosed(voxel, square) ? 0 : square;
  }

  [[nodiscard]] WARPLENS_HD bool isEnclosed(Index voxel, float square) const {
    const Enclosures needed = enclosures[static_cast<Index>(ceilf(square))];
    const unsigned inside = neighboursInside(voxel, shape);
    bool enclosed = false;
    WARPLENS_UNROLL_ON_BOTH
    for (int neighbour = 0; neighbour < 27; ++neighbour) {
      const Shape step = neighbourOffset(neighbour);
      const auto kind = static_cast<int>((step[0] & 1) | (step[1] & 1) << 1 | (step[2] & 1) << 2);
      const float other = (inside >> neighbour & 1) != 0 ? squares[voxel + strideOf(step, shape)] : 0;
      enclosed |= other > std::max(square, needed[kind]);
    }
    return enclosed;
  }
};

}  // namespace warplens::distances
