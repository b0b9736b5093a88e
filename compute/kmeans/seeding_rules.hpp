#pragma once

#include <algorithm>

#include "compute/core/random.hpp"
#include "compute/kmeans/coordinates.hpp"

namespace warplens::clustering {

/// Beyond any real squared distance for a complete row, and 0 for another.
WARPLENS_HD inline float distanceToNoCenter(const PointsView& points, Index row) {
  return std::isnan(points.at(row, 0)) ? 0 : 8 * static_cast<float>(points.columns);
}

/// Gives the row of the whole table for each place of a sample, from `first` on.
struct SampleRows {
  Random random;
  Index tableRows;
  bool takesAll;
  Index first;
  Index* rows;

  WARPLENS_HD void operator()(Index i) const {
    rows[i] = takesAll ? first + i : random[first + i].below(tableRows);
  }
};

/// Keeps each row's squared distance to its nearest centre, and finds the row where that is greatest.
/// With no `center` it starts over.
struct ApproachCenter {
  using Value = Farthest;

  PointsView points;
  const float* center;
  float* nearest;

  WARPLENS_HD void operator()(Index row, Farthest& farthest) const {
    nearest[row] = center == nullptr ? distanceToNoCenter(points, row)
                                     : std::min(nearest[row], squaredDistance(points, row, center, 1));
    farthest.merge({nearest[row], row});
  }
};

/// Drawn once no row is left at any distance.
inline constexpr Index noRow = -1;
/// It stands for a row that another rank holds.
inline constexpr Index rowElsewhere = -2;

/// Copies the coordinates of some rows, which are then `rowStep` apart, and their columns `columnStep`.
/// A row that is not here gets zeros.
struct CopyRows {
  PointsView points;
  const Index* rows;
  Index rowStep;
  Index columnStep;
  float* to;

  WARPLENS_HD void operator()(Index i) const {
    const Index place = i / points.columns;
    const auto column = static_cast<int>(i % points.columns);
    to[place * rowStep + column * columnStep] = rows[place] < 0 ? 0 : points.at(rows[place], column);
  }
};

// --- Greedy k-means++. A round tries several rows as the next centre, and none of it waits for the host.

/// They fill a CPU's vectors, and each read of a row serves them all.
inline constexpr int trialCount = 16;

template <class T>
using PerTrial = Packet<T, trialCount>;

/// For each trial, every row's squared distance to its nearest centre, under a tree of their sums. Each sum
/// is added up in one order, so both back ends draw the same rows. A rank has the rows of some whole nodes of
/// level 1, and the sums of all ranks.
struct WeightTree {
  static constexpr int fanOut = 64;
  static constexpr int mostLevels = 8;

  /// Level 0 is this rank's rows, and level `top` is the total.
  int top = 0;
  Index sizes[mostLevels] = {};
  PerTrial<float>* distances = nullptr;
  PerTrial<double>* sums[mostLevels] = {};
  /// This node of level 1 has this rank's first row.
  Index firstNode = 0;

  /// Calls `visit(child, weight)` for each child of a node, in order. On level 1, both count from this
  /// rank's first.
  template <class Visit>
  WARPLENS_HD void forEachChild(int level, Index node, int trial, const Visit& visit) const {
    const Index end = std::min((node + 1) * fanOut, sizes[level - 1]);
    const auto walk = [&](const auto* children) {
      WARPLENS_OVERLAP_LOADS
      for (Index child = node * fanOut; child < end; ++child) visit(child, double{children[child][trial]});
    };
    level == 1 ? walk(distances) : walk(sums[level - 1]);
  }
};

struct TryCandidates {
  PointsView points;
  /// For each column. Null before the first round.
  const PerTrial<float>* candidates;
  const int* lastWinner;
  PerTrial<float>* distances;

  WARPLENS_HD void operator()(Index row) const {
    PerTrial<float> found{};
    if (candidates == nullptr) {
      for (float& distance : found.values) distance = distanceToNoCenter(points, row);
      distances[row] = found;
      return;
    }
    const float nearest = distances[row][*lastWinner];
    WARPLENS_OVERLAP_LOADS
    for (int column = 0; column < points.columns; ++column) {
      const float coordinate = points.at(row, column);
      const PerTrial<float> centers = candidates[column];
      for (int trial = 0; trial < trialCount; ++trial)
        found[trial] = addSquare(found[trial], coordinate, centers[trial]);
    }
    for (float& distance : found.values) distance = distance < nearest ? distance : nearest;
    distances[row] = found;
  }
};

struct SumWeights {
  WeightTree tree;
  int level;
  PerTrial<double>* sums;

  WARPLENS_HD void operator()(Index i) const {
    const auto trial = static_cast<int>(i % trialCount);
    double sum = 0;
    tree.forEachChild(level, i / trialCount, trial, [&](Index /*child*/, double weight) { sum += weight; });
    sums[i / trialCount][trial] = sum;
  }
};

/// Keeps the candidate that left the least distance, and draws the next ones in proportion to what it left.
struct DrawCandidates {
  WeightTree tree;
  Random random;
  int round;
  int* winner;
  Index* candidates;
  Index* chosen;

  WARPLENS_HD void operator()(Index trial) const {
    const PerTrial<double>& totals = tree.sums[tree.top][0];
    int best = 0;
    double total = totals[0];
    for (int other = 1; other < trialCount; ++other) {
      best = totals[other] < total ? other : best;
      total = std::min(total, totals[other]);
    }
    if (trial == best) {
      *winner = best;
      if (round > 0) chosen[round - 1] = candidates[best];
    }
    // The first centre has no rivals, or every start would begin in the middle.
    const Index draw = round == 0 ? 0 : Index{round} * trialCount + trial;
    candidates[trial] = total > 0 ? rowAt(random[draw].fineUniform() * total, best) : noRow;
  }

  /// However the sums round, this row has some weight.
  [[nodiscard]] WARPLENS_HD Index rowAt(double target, int trial) const {
    Index node = 0;
    for (int level = tree.top; level > 0; --level) {
      if (level == 1) {
        node -= tree.firstNode;
        if (node < 0 || node * WeightTree::fanOut >= tree.sizes[0]) return rowElsewhere;
      }
      double left = target;
      tree.forEachChild(level, node, trial, [&](Index child, double weight) {
        const bool reached = weight > 0 && left >= 0;
        node = reached ? child : node;
        target = reached ? left : target;
        left -= weight;
      });
    }
    return node;
  }
};

}  // namespace warplens::clustering
