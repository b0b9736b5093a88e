// The rows as k-means sees them, and the one distance that decides every label.
#pragma once

#include <cmath>

#include "base/portable.hpp"

namespace warplens::clustering {

using Label = std::int32_t;
inline constexpr Label noLabel = -1;

/// Centred float32 coordinates within [-1, 1], a column after another. Incomplete rows, and the rows that
/// pad each column to `stride`, are NaN throughout: no centre is nearest to them, so no loop tests for them.
struct PointsView {
  static constexpr Index rowAlignment = 64;

  float* data = nullptr;
  Index rows = 0;
  Index stride = 0;
  int columns = 0;

  /// An odd multiple, or the columns of a row could all fall into one set of a CPU's cache.
  static Index strideFor(Index rows) { return (divideUp(rows, rowAlignment) | 1) * rowAlignment; }

  [[nodiscard]] WARPLENS_HD float& at(Index row, int column) const { return data[column * stride + row]; }
};

/// One term of a squared distance. Every distance is built from these in column order, so all agree.
WARPLENS_HD inline float addSquare(float sum, float coordinate, float center) {
  const float difference = coordinate - center;
  return fmaf(difference, difference, sum);
}

/// From a row to a centre whose coordinates lie `step` apart.
WARPLENS_HD inline float squaredDistance(const PointsView& points, Index row, const float* center,
                                         Index step) {
  float sum = 0;
  WARPLENS_OVERLAP_LOADS
  for (int column = 0; column < points.columns; ++column) {
    sum = addSquare(sum, points.at(row, column), center[column * step]);
  }
  return sum;
}

struct Farthest {
  float distance = -1;
  Index row = 0;

  /// A NaN distance never wins.
  WARPLENS_HD void merge(const Farthest& other) {
    if (other.distance > distance || (other.distance == distance && other.row < row)) *this = other;
  }
};

}  // namespace warplens::clustering
