#pragma once

#include "compute/core/reproducible_sum.hpp"
#include "compute/kmeans/coordinates.hpp"

namespace warplens::clustering {

/// The centres in tiles: the first column of a tile's centres, then their second. Infinities pad the last
/// tile.
struct CentersView {
  static constexpr int tile = 16;

  float* data = nullptr;
  int k = 0;
  int columns = 0;

  [[nodiscard]] WARPLENS_HD Index size() const { return divideUp(k, tile) * tile * columns; }

  [[nodiscard]] WARPLENS_HD float& at(unsigned center, int column) const {
    return data[(Index{center / tile} * columns + column) * tile + center % tile];
  }
};

/// One pass of Lloyd's algorithm: relabels the rows, and brings each cluster's sums up to date.
///
/// The sums are of fixed-point integers. They are exact in any order, so a result repeats bit for bit, and a
/// row that keeps its label need not be added again: late passes do almost no atomic work.
struct Step {
  PointsView points;
  CentersView centers;
  Label* labels = nullptr;
  /// No row has a label yet, and `labels` is not to be read.
  bool first = true;
  float unitsPerCoordinate = 0;
  Index* sums = nullptr;

  /// Each cluster has a slot for each column and one for its size, padded to whole 32-byte sectors. So has
  /// `noLabel`, whose slots are never read. The last slot counts the moves of all passes.
  [[nodiscard]] WARPLENS_HD Index slot(Label cluster, int column) const {
    return Index{cluster - noLabel} * ((points.columns | 3) + 1) + column;
  }
  [[nodiscard]] WARPLENS_HD Index sizeSlot(Label cluster) const { return slot(cluster, points.columns); }
  [[nodiscard]] WARPLENS_HD Index movesSlot() const { return slot(centers.k, 0); }
  [[nodiscard]] WARPLENS_HD Index slots() const { return movesSlot() + 1; }

  [[nodiscard]] WARPLENS_HD Index unitsOf(float coordinate) const {
    return static_cast<Index>(coordinate * unitsPerCoordinate);
  }

  /// The column after the last is the size.
  template <class Sums>
  WARPLENS_HD void transfer(Label from, Label to, int column, Index amount, const Sums& changes) const {
    changes.add(slot(to, column), amount);
    if (from != noLabel) changes.add(slot(from, column), -amount);
  }

  template <class Sums>
  WARPLENS_HD void tallyMove(Index row, Label from, Label to, const Sums& changes) const {
    for (int column = 0; column < points.columns; ++column)
      transfer(from, to, column, unitsOf(points.at(row, column)), changes);
    transfer(from, to, points.columns, 1, changes);
  }
};

/// Dot products find a row's nearest centre several times faster than differences do, but round otherwise. So
/// they decide only where the best centre leads by more than any rounding could undo.
///
/// A centre's score is its dot product with the row, plus its bias. The greatest wins.
struct Shortlist {
  /// Either way of finding a squared distance errs by less than this times the squared lengths of the row and
  /// the centre together. It allows for tensor cores, which add three products a column and truncate.
  float tolerance;

  explicit Shortlist(int columns) : tolerance(0x1p-24F * 12 * static_cast<float>(columns + 4)) {}

  /// Errs in the centre's favour, so that only the winner's length matters afterwards.
  [[nodiscard]] WARPLENS_HD float bias(float squaredLength) const {
    return (tolerance - 1) / 2 * squaredLength;
  }

  /// The constant covers products too small for their type.
  [[nodiscard]] WARPLENS_HD bool decides(float lead, float rowSquaredLength,
                                         float winnerSquaredLength) const {
    return lead > tolerance * (rowSquaredLength + winnerSquaredLength) + 0x1p-50F;
  }
};

/// Works out each coordinate of the next centres, and what the host needs to know of the pass.
struct FindMeans {
  struct Value {
    ReproducibleSum squaredShift;
    /// The sum of squares between the clusters.
    ReproducibleSum between;
    Index emptyClusters = 0;
    Index moves = 0;

    WARPLENS_HD void merge(const Value& other) {
      squaredShift.merge(other.squaredShift);
      between.merge(other.between);
      emptyClusters += other.emptyClusters;
      moves += other.moves;
    }
  };

  Step step;
  const double* meansOfAll;
  CentersView next;

  WARPLENS_HD void operator()(Index i, Value& total) const {
    const auto cluster = static_cast<Label>(i / next.columns);
    const auto column = static_cast<int>(i % next.columns);
    const auto size = static_cast<double>(step.sums[step.sizeSlot(cluster)]);
    const double mean =
        static_cast<double>(step.sums[step.slot(cluster, column)]) / (size * step.unitsPerCoordinate);
    next.at(cluster, column) = static_cast<float>(mean);
    const double shift = double{static_cast<float>(mean)} - step.centers.at(cluster, column);
    const double offset = mean - meansOfAll[column];
    total.squaredShift.add(shift * shift);
    total.between.add(size * offset * offset);
    total.emptyClusters += size == 0 && column == 0 ? 1 : 0;
    total.moves += i == 0 ? step.sums[step.movesSlot()] : 0;
  }
};

/// The row farthest from its centre, among those that would not leave their cluster empty.
struct FindStraggler {
  using Value = Farthest;

  Step step;

  WARPLENS_HD void operator()(Index row, Farthest& farthest) const {
    const Label label = step.labels[row];
    if (label == noLabel || step.sums[step.sizeSlot(label)] < 2) return;
    farthest.merge({squaredDistance(step.points, row, &step.centers.at(label, 0), CentersView::tile), row});
  }
};

struct MoveRow {
  Step step;
  Index row;
  Label to;

  WARPLENS_HD void operator()(Index /*once*/) const {
    step.tallyMove(row, step.labels[row], to, *this);
    step.labels[row] = to;
  }

  WARPLENS_HD void add(Index slot, Index amount) const { step.sums[slot] += amount; }
};

}  // namespace warplens::clustering
