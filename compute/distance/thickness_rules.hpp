// An octree over the balls of the ridge, and the search in it for the largest ball that has a voxel.
#pragma once

#include "compute/core/batch.hpp"
#include "compute/distance/metric.hpp"

namespace warplens::distances {

/// A cube of 2^level voxels a side.
struct Cell {
  /// The greatest squared radius of a ball whose centre is in it.
  float largest;
  /// Four bits for each eighth that has a ball, the largest lowest: 8 plus the eighth's number.
  std::uint32_t eighths;
};

using Place = std::array<int, 3>;

WARPLENS_HD inline Place eighthOf(const Place& cell, unsigned eighth) {
  return {2 * cell[0] + static_cast<int>(eighth & 1), 2 * cell[1] + static_cast<int>(eighth >> 1 & 1),
          2 * cell[2] + static_cast<int>(eighth >> 2 & 1)};
}

/// Level 0 has voxels, and the others have cells.
struct Level {
  const float* voxels = nullptr;
  const Cell* cells = nullptr;
  Shape shape{};

  [[nodiscard]] WARPLENS_HD bool has(const Place& at) const {
    return at[0] < shape[0] && at[1] < shape[1] && at[2] < shape[2];
  }

  [[nodiscard]] WARPLENS_HD Index indexOf(const Place& at) const {
    return strideOf({at[0], at[1], at[2]}, shape);
  }

  WARPLENS_HD Cell operator[](const Place& at) const {
    return voxels != nullptr ? Cell{voxels[indexOf(at)], 0} : cells[indexOf(at)];
  }
};

WARPLENS_HD inline Place placeAt(Index i, const Shape& shape) {
  const Shape at = voxelAt(i, shape);
  return {static_cast<int>(at[0]), static_cast<int>(at[1]), static_cast<int>(at[2])};
}

struct JoinEighths {
  Level finer;
  Shape shape;
  Cell* cells;

  WARPLENS_HD void operator()(Index i) const {
    const Place place = placeAt(i, shape);
    Batch<float> largest;
    WARPLENS_UNROLL
    for (int eighth = 0; eighth < 8; ++eighth) {
      const Place at = eighthOf(place, eighth);
      largest[eighth] = finer.has(at) ? finer[at].largest : 0;
    }
    Cell cell{};
    WARPLENS_UNROLL
    for (int eighth = 0; eighth < 8; ++eighth) {
      if (largest[eighth] == 0) continue;
      int rank = 0;
      WARPLENS_UNROLL
      for (int other = 0; other < 8; ++other)
        rank += static_cast<int>(other < eighth ? largest[other] >= largest[eighth] : largest[other] > largest[eighth]);
      cell.eighths |= (8U + eighth) << 4 * rank;
      cell.largest = std::max(cell.largest, largest[eighth]);
    }
    cells[i] = cell;
  }
};

/// Raises the squares of a brick of 2 × 2 × 2 voxels to those of the largest balls that have them. It tries the
/// largest first, and passes over a cell whose balls are too small or too far to raise any of the eight.
struct FindLargestBalls {
  /// A warp takes the bricks of one tile, so that its threads go much the same way.
  static constexpr Index bricksPerTile = 32;
  static constexpr int mostLevels = 32;

  Metric metric;
  const Level* levels;
  int top;
  Shape tiles;
  float* squares;
  Index first = 0;

  static Shape tilesOf(const Shape& shape) {
    return {divideUp(shape[0], 8), divideUp(shape[1], 8), divideUp(shape[2], 4)};
  }

  WARPLENS_HD void operator()(Index i) const {
    const Place tile = placeAt((first + i) / bricksPerTile, tiles);
    const auto inTile = static_cast<int>((first + i) % bricksPerTile);
    const Place brick{4 * tile[0] + inTile % 4, 4 * tile[1] + inTile / 4 % 4, 2 * tile[2] + inTile / 16};
    const Level volume = levels[0];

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
      if (level > 1) {
        untriedAbove[level--] = untried;
        untried = eighth.eighths;
        cell = at;
        continue;
      }
      WARPLENS_UNROLL
      for (int voxel = 0; voxel < 8; ++voxel) best[voxel] = hasRow(raised, voxel) ? eighth.largest : best[voxel];
      least = leastOf(best);
    }
  }

  /// The voxels that a ball of that squared radius would raise, from the best place in the cell.
  [[nodiscard]] WARPLENS_HD RowBits raisable(const Place& corner, const Batch<float>& best, const Place& cell,
                                             int level, float square) const {
    float gaps[3][2];
    WARPLENS_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      const int begin = (cell[axis] << level) - corner[axis];
      const int last = begin + (1 << level) - 1;
      WARPLENS_UNROLL
      for (int side = 0; side < 2; ++side)
        gaps[axis][side] = metric.along(axis, static_cast<float>(std::max(std::max(begin - side, side - last), 0)));
    }
    RowBits raised = 0;
    WARPLENS_UNROLL
    for (int voxel = 0; voxel < 8; ++voxel) {
      const float gap = gaps[0][voxel & 1] + gaps[1][voxel >> 1 & 1] + gaps[2][voxel >> 2];
      raised |= static_cast<RowBits>(std::max(gap, best[voxel]) < square) << voxel;
    }
    return raised;
  }

  WARPLENS_HD static float leastOf(const Batch<float>& values) {
    float least = values[0];
    WARPLENS_UNROLL
    for (int i = 1; i < batchSize; ++i) least = std::min(least, values[i]);
    return least;
  }
};

}  // namespace warplens::distances
