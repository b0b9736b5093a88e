#pragma once

#include <algorithm>
#include <cmath>

#include "compute/core/array.hpp"
#include "compute/core/random.hpp"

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
  for (int column = 0; column < points.columns; ++column) {
    sum = addSquare(sum, points.at(row, column), center[column * step]);
  }
  return sum;
}

// --- Preparing the points

struct MarkIncomplete {
  ArrayView column;
  std::uint8_t* incomplete;

  WARPLENS_HD void operator()(Index row) const {
    if (std::isnan(column.value(row))) incomplete[row] = 1;
  }
};

struct CenterColumn {
  ArrayView column;
  const std::uint8_t* incomplete;
  double offset;
  double scale;
  float* centered;

  WARPLENS_HD void operator()(Index row) const {
    const bool complete = row < column.size && incomplete[row] == 0;
    centered[row] = static_cast<float>(complete ? (column.value(row) - offset) * scale : notANumber);
  }
};

// --- Seeding

struct Farthest {
  float distance = -1;
  Index row = 0;

  /// A NaN distance never wins.
  WARPLENS_HD void merge(const Farthest& other) {
    if (other.distance > distance || (other.distance == distance && other.row < row)) *this = other;
  }
};

struct SampleRows {
  PointsView all;
  Random random;
  PointsView sample;

  WARPLENS_HD void operator()(Index row) const {
    const Index from = random[row].below(all.rows);
    for (int column = 0; column < all.columns; ++column) sample.at(row, column) = all.at(from, column);
  }
};

/// Keeps each row's squared distance to its nearest centre, and finds the row where that is greatest.
/// With no `center` it starts over: at a distance beyond any real one, or at 0 for an incomplete row.
struct ApproachCenter {
  using Value = Farthest;

  PointsView points;
  const float* center;
  float* nearest;

  WARPLENS_HD void operator()(Index row, Farthest& farthest) const {
    if (center == nullptr) {
      nearest[row] = std::isnan(points.at(row, 0)) ? 0 : 8 * static_cast<float>(points.columns);
    } else {
      nearest[row] = std::min(nearest[row], squaredDistance(points, row, center, 1));
    }
    farthest.merge({nearest[row], row});
  }
};

/// For each candidate row, what the distances to the nearest centre would add up to if it became one.
struct ScoreCandidates {
  static constexpr int maxCandidates = 16;

  PointsView points;
  const float* nearest;
  double unitsPerDistance;
  int count;
  Index candidates[maxCandidates];

  template <class Sums>
  WARPLENS_HD void operator()(Index row, const Sums& scores) const {
    if (nearest[row] == 0) return;
    for (int i = 0; i < count; ++i) {
      const float distance = squaredDistance(points, row, &points.at(candidates[i], 0), points.stride);
      scores.add(i, static_cast<Index>(std::min(distance, nearest[row]) * unitsPerDistance));
    }
  }
};

struct CopyRow {
  PointsView points;
  Index row;
  float* to;

  WARPLENS_HD void operator()(Index column) const { to[column] = points.at(row, static_cast<int>(column)); }
};

// --- Iterating

/// The centres, a column after another, each padded with infinities to whole tiles.
struct CentersView {
  static constexpr int tile = 16;

  const float* data = nullptr;
  int k = 0;
  int stride = 0;
};

/// One pass of Lloyd's algorithm: relabels the rows, and tallies how that changes each cluster.
///
/// The sums are of fixed-point integers. They are exact in any order, so a result repeats bit for bit, and a
/// row that keeps its label need not be added again: late passes do almost no atomic work.
struct Step {
  PointsView points;
  CentersView centers;
  Label* labels;
  float unitsPerCoordinate;

  /// Each cluster has a slot for each column and one for its size. The last slot counts moved rows.
  [[nodiscard]] WARPLENS_HD Index slot(Label cluster, int column) const {
    return Index{cluster} * (points.columns + 1) + column;
  }
  [[nodiscard]] WARPLENS_HD Index sizeSlot(Label cluster) const { return slot(cluster, points.columns); }
  [[nodiscard]] WARPLENS_HD Index movedSlot() const { return slot(centers.k, 0); }
  [[nodiscard]] WARPLENS_HD Index slots() const { return movedSlot() + 1; }

  template <class Sums>
  WARPLENS_HD void tallyMove(Index row, Label from, Label to, const Sums& sums) const {
    for (int column = 0; column < points.columns; ++column) {
      const auto units = static_cast<Index>(points.at(row, column) * unitsPerCoordinate);
      sums.add(slot(to, column), units);
      if (from != noLabel) sums.add(slot(from, column), -units);
    }
    sums.add(sizeSlot(to), 1);
    if (from != noLabel) sums.add(sizeSlot(from), -1);
  }
};

/// The row farthest from its centre, among those that would not leave their cluster empty.
struct FindStraggler {
  using Value = Farthest;

  Step step;
  const Index* sums;

  WARPLENS_HD void operator()(Index row, Farthest& farthest) const {
    const Label label = step.labels[row];
    if (label == noLabel || sums[step.sizeSlot(label)] < 2) return;
    farthest.merge({squaredDistance(step.points, row, step.centers.data + label, step.centers.stride), row});
  }
};

struct MoveRow {
  Step step;
  Index row;
  Label to;

  template <class Sums>
  WARPLENS_HD void operator()(Index /*once*/, const Sums& sums) const {
    step.tallyMove(row, step.labels[row], to, sums);
    step.labels[row] = to;
  }
};

// --- Reporting

/// Each cluster's sum of a column's original values, as two integers: whole units and a finer remainder.
struct SumColumn {
  ArrayView column;
  const Label* labels;
  double unitsPerValue;
  double finePerUnit;

  template <class Sums>
  WARPLENS_HD void operator()(Index row, const Sums& sums) const {
    if (labels[row] == noLabel) return;
    const double units = column.value(row) * unitsPerValue;
    const double whole = std::trunc(units);
    sums.add(Index{2} * labels[row], static_cast<Index>(whole));
    sums.add(Index{2} * labels[row] + 1, static_cast<Index>((units - whole) * finePerUnit));
  }
};

struct SumSquares {
  struct Value {
    double sum = 0;

    WARPLENS_HD void merge(const Value& other) { sum += other.sum; }
  };

  ArrayView column;
  const Label* labels;
  const double* centers;
  double scale;

  WARPLENS_HD void operator()(Index row, Value& total) const {
    if (labels[row] == noLabel) return;
    const double deviation = (column.value(row) - centers[labels[row]]) * scale;
    total.sum += deviation * deviation;
  }
};

struct MarkLabeled {
  const Label* labels;
  Index rows;
  std::uint8_t* validBits;

  WARPLENS_HD void operator()(Index byte) const {
    validBits[byte] = packValidByte(byte, rows, [&](Index row) { return labels[row] != noLabel; });
  }
};

}  // namespace warplens::clustering
