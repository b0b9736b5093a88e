#pragma once

#include "compute/distance/octree.hpp"

namespace warplens::distances {

/// Raises the squares of a brick of 2 × 2 × 2 voxels to those of the largest balls that have them. It tries
/// the largest first, and passes over a cell whose balls are too small or too far to raise any of the eight.
struct FindLargestBalls {
  /// A warp takes the bricks of one tile, so that its threads go much the same way.
  static constexpr Index bricksPerTile = 32;
  static constexpr int mostLevels = 32;

  Metric metric;
  Shape shape;
  const Level* levels;
  int top;
  float* squares;
  Index firstBrick = 0;

  [[nodiscard]] WARPLENS_HD Shape tiles() const {
    return {divideUp(shape[0], 8), divideUp(shape[1], 8), divideUp(shape[2], 4)};
  }

  WARPLENS_HD void operator()(Index i) const {
    const Place tile = placeAt((firstBrick + i) / bricksPerTile, tiles());
    const auto inTile = static_cast<int>((firstBrick + i) % bricksPerTile);
    const Place brick{4 * tile[0] + inTile % 4, 4 * tile[1] + inTile / 4 % 4, 2 * tile[2] + inTile / 16};
    const Level volume{shape};

    // No ball raises what is infinite, so that stands for the background.
    Batch<float> best;
    WARPLENS_UNROLL
    for (int voxel = 0; voxel < 8; ++voxel) {
      const Place at = eighthOf(brick, voxel);
      const float own = volume.has(at) ? squares[volume.indexOf(at)] : 0;
      best[voxel] = own > 0 ? own : floatInfinity;
    }
    search(eighthOf(brick, 0), best);
    WARPLENS_UNROLL
    for (int voxel = 0; voxel < 8; ++voxel) {
      if (best[voxel] < floatInfinity) squares[volume.indexOf(eighthOf(brick, voxel))] = best[voxel];
    }
  }

  WARPLENS_HD void search(const Place& corner, Batch<float>& best) const {
    std::uint32_t untriedAbove[mostLevels];
    Place cell{};
    std::uint32_t untried = levels[top][cell].eighths;
    float least = leastOf(best);
    for (int level = top;;) {
      while (untried == 0) {
        if (level == top) return;
        untried = untriedAbove[++level];
        cell = {cell[0] >> 1, cell[1] >> 1, cell[2] >> 1};
      }
      const Place at = eighthOf(cell, untried);
      const Cell eighth = levels[level - 1][at];
      untried = eighth.largest > least ? untried >> 4 : 0;
      const RowBits raised = raisable(corner, best, at, level - 1, eighth.largest);
      if (raised == 0) continue;
      if (level == 1) {
        WARPLENS_LANES
        for (int voxel = 0; voxel < 8; ++voxel)
          best[voxel] = hasRow(raised, voxel) ? eighth.largest : best[voxel];
        least = leastOf(best);
      } else if (level <= Anchor::lowestLevel || (raised & allowedByAnchor(corner, at, level - 1)) != 0) {
        untriedAbove[level--] = untried;
        untried = eighth.eighths;
        cell = at;
      }
    }
  }

  /// The voxels that a ball of that squared radius would raise, from the best place in the cell.
  [[nodiscard]] WARPLENS_HD RowBits raisable(const Place& corner, const Batch<float>& best, const Place& cell,
                                             int level, float square) const {
    const auto gap = [&](int axis, Span span, int along) {
      const int outside = std::max(span.first - along, along - span.last);
      return metric.along(axis, static_cast<float>(std::max(outside, 0)));
    };
    return voxelsWhere(corner, cell, level, gap,
                       [&](int voxel, float sum) { return std::max(sum, best[voxel]) < square; });
  }

  [[nodiscard]] WARPLENS_HD RowBits allowedByAnchor(const Place& corner, const Place& cell, int level) const {
    const Anchor anchor = levels[level].anchors[levels[level].indexOf(cell)];
    const auto lead = [&](int axis, Span span, int along) {
      return anchor.leastLead(metric, axis, span, along);
    };
    return voxelsWhere(corner, cell, level, lead,
                       [&](int /*voxel*/, float sum) { return sum < anchor.excess; });
  }

  /// Tests each voxel of the brick by the sum over the axes of `term(axis, the cell's span, the voxel's
  /// place)`.
  template <class Term, class Test>
  [[nodiscard]] WARPLENS_HD RowBits voxelsWhere(const Place& corner, const Place& cell, int level,
                                                const Term& term, const Test& test) const {
    RowBits passed = 0;
    WARPLENS_LANES
    for (int voxel = 0; voxel < 8; ++voxel) {
      const auto along = [&](int axis) {
        return term(axis, spanOf(cell[axis], level, shape[axis]), corner[axis] + (voxel >> axis & 1));
      };
      passed |= static_cast<RowBits>(test(voxel, along(0) + along(1) + along(2))) << voxel;
    }
    return passed;
  }

  WARPLENS_HD static float leastOf(const Batch<float>& values) {
    float least = values[0];
    WARPLENS_UNROLL
    for (int i = 1; i < batchSize; ++i) least = lesser(least, values[i]);
    return least;
  }
};

}  // namespace warplens::distances
