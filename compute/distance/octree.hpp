// An octree over the balls of the ridge. A cell of level k is a cube of 2^k voxels a side, and stands for the
// balls whose centres are in it.
#pragma once

#include "compute/core/batch.hpp"
#include "compute/distance/metric.hpp"

namespace warplens::distances {

using Place = std::array<int, 3>;

WARPLENS_HD inline Place placeAt(Index i, const Shape& shape) {
  const Shape at = voxelAt(i, shape);
  return {static_cast<int>(at[0]), static_cast<int>(at[1]), static_cast<int>(at[2])};
}

/// Only the lowest three bits of `eighth` count.
WARPLENS_HD inline Place eighthOf(const Place& cell, unsigned eighth) {
  return {2 * cell[0] + static_cast<int>(eighth & 1), 2 * cell[1] + static_cast<int>(eighth >> 1 & 1),
          2 * cell[2] + static_cast<int>(eighth >> 2 & 1)};
}

/// The voxels of a cell along an axis of `length` voxels.
WARPLENS_HD inline Span spanOf(int cell, int level, Index length) {
  const int first = cell << level;
  return {first, std::min(first + (1 << level), static_cast<int>(length)) - 1};
}

struct Cell {
  /// The greatest squared radius.
  float largest;
  /// Four bits for each eighth that has a ball, the largest lowest: 8 plus the eighth's number.
  std::uint32_t eighths;
};

/// No ball of a cell has a squared radius above `excess` plus the squared distance from its centre to
/// `point`. Large balls side by side touch nearly the same background. With that for the point, this tells
/// far more sharply than the cell's size whether any of them reaches a voxel.
struct alignas(16) Anchor {
  static constexpr int lowestLevel = 2;
  /// Of a number's size. It is more than all the roundings of a sum of squares.
  static constexpr float margin = 0x1p-20F;

  Place point;
  float excess;

  /// Along an axis, a lower bound on how much farther a centre in `span` is from `other` than from the point,
  /// in squares.
  [[nodiscard]] WARPLENS_HD float leastLead(const Metric& metric, int axis, Span span, int other) const {
    const int centre = point[axis] > other ? span.first : span.last;
    const float lead = metric.weights[axis] * static_cast<float>(point[axis] - other) *
                       static_cast<float>((centre - other) + (centre - point[axis]));
    return lead - margin * fabsf(lead);
  }
};

/// Level 0 has voxels, and the others have cells.
struct Level {
  Shape shape{};
  const float* voxels = nullptr;
  Cell* cells = nullptr;
  Anchor* anchors = nullptr;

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

struct JoinEighths {
  Level finer;
  Level level;

  WARPLENS_HD void operator()(Index i) const {
    const Place place = placeAt(i, level.shape);
    Batch<float> largest;
    WARPLENS_UNROLL
    for (int eighth = 0; eighth < 8; ++eighth) {
      const Place at = eighthOf(place, eighth);
      largest[eighth] = finer.has(at) ? finer[at].largest : 0;
    }
    Cell cell{};
    WARPLENS_UNROLL
    for (int eighth = 0; eighth < 8; ++eighth) {
      const float own = largest[eighth];
      if (own == 0) continue;
      int rank = 0;
      WARPLENS_UNROLL
      for (int other = 0; other < 8; ++other)
        rank += static_cast<int>(other < eighth ? largest[other] >= own : largest[other] > own);
      cell.eighths |= (8U + eighth) << 4 * rank;
      cell.largest = std::max(cell.largest, own);
    }
    level.cells[i] = cell;
  }
};

struct FindAnchors {
  Metric metric;
  const Level* levels;
  int level;
  /// Of all voxels, and not only the ridge.
  const float* squares;

  WARPLENS_HD void operator()(Index i) const {
    const Level& own = levels[level];
    const Place cell = placeAt(i, own.shape);
    if (own.cells[i].eighths == 0) return;
    Anchor anchor{guessBackground(cell), -floatInfinity};
    for (std::uint32_t left = own.cells[i].eighths; left != 0; left >>= 4) {
      const Place at = eighthOf(cell, left);
      const Level& finer = levels[level - 1];
      if (level > Anchor::lowestLevel) {
        include(anchor, finer.anchors[finer.indexOf(at)], at, level - 1);
        continue;
      }
      for (std::uint32_t voxels = finer[at].eighths; voxels != 0; voxels >>= 4) {
        const Place voxel = eighthOf(at, voxels);
        include(anchor, {voxel, levels[0][voxel].largest}, voxel, 0);
      }
    }
    own.anchors[i] = anchor;
  }

  /// From the slope of the squares across the cell. A bad guess only makes the excess larger.
  [[nodiscard]] WARPLENS_HD Place guessBackground(const Place& cell) const {
    const Level& volume = levels[0];
    Place middle{};
    for (int axis = 0; axis < 3; ++axis) {
      const Span span = spanOf(cell[axis], level, volume.shape[axis]);
      middle[axis] = (span.first + span.last) / 2;
    }
    Place point = middle;
    for (int axis = 0; axis < 3; ++axis) {
      const Span span = spanOf(cell[axis], level, volume.shape[axis]);
      if (span.first == span.last) continue;
      const auto squareAt = [&](int along) {
        Place at = middle;
        at[axis] = along;
        return squares[volume.indexOf(at)];
      };
      const float slope = (squareAt(span.last) - squareAt(span.first)) /
                          (metric.weights[axis] * static_cast<float>(span.last - span.first));
      const float guess = rintf((static_cast<float>(span.first + span.last) - slope) / 2);
      point[axis] =
          static_cast<int>(std::min(std::max(guess, 0.0F), static_cast<float>(volume.shape[axis] - 1)));
    }
    return point;
  }

  WARPLENS_HD void include(Anchor& anchor, const Anchor& part, const Place& cell, int partLevel) const {
    float excess = part.excess + Anchor::margin * fabsf(part.excess);
    for (int axis = 0; axis < 3; ++axis) {
      excess -= part.leastLead(metric, axis, spanOf(cell[axis], partLevel, levels[0].shape[axis]),
                               anchor.point[axis]);
    }
    anchor.excess = std::max(anchor.excess, excess);
  }
};

}  // namespace warplens::distances
