// Rules that measure float64 distances between the original values.
#pragma once

#include "compute/core/array.hpp"
#include "compute/core/least.hpp"
#include "compute/core/random.hpp"
#include "compute/core/reproducible_sum.hpp"
#include "compute/kmeans/coordinates.hpp"

namespace warplens::clustering {

struct WeightedColumn {
  ArrayView values;
  double weight;
};

struct WeightedRows {
  const WeightedColumn* columns;
  int count;

  /// It is NaN for a row that lacks a value.
  [[nodiscard]] WARPLENS_HD double squaredDistance(Index row, const double* center) const {
    double sum = 0;
    for (int column = 0; column < count; ++column) {
      const double difference = (columns[column].values.value(row) - center[column]) * columns[column].weight;
      sum += difference * difference;
    }
    return sum;
  }
};

/// Gives each row the label of its nearest centre, in place of the one that it has.
struct AssignNearest {
  struct Value {
    ReproducibleSum squaredDistances;
    Index moved = 0;
    /// It holds the negated distance of the row that is farthest from its centre.
    Least farthest;

    WARPLENS_HD void merge(const Value& other) {
      squaredDistances.merge(other.squaredDistances);
      moved += other.moved;
      farthest.merge(other.farthest);
    }
  };

  WeightedRows rows;
  const double* centers;
  int k;
  Label* labels;
  /// It is the place of this rank's first row in the whole table.
  Index firstRow;

  WARPLENS_HD void operator()(Index row, Value& total) const {
    Label nearest = noLabel;
    double least = infinity;
    for (Label center = 0; center < k; ++center) {
      const double distance = rows.squaredDistance(row, centers + Index{center} * rows.count);
      if (distance < least || (nearest == noLabel && distance == least)) {
        least = distance;
        nearest = center;
      }
    }
    if (nearest != noLabel) {
      total.squaredDistances.add(least);
      total.moved += nearest != labels[row] ? 1 : 0;
      total.farthest.merge({-least, firstRow + row});
    }
    labels[row] = nearest;
  }
};

/// One draw of Philox has a word for each.
inline constexpr int candidateCount = 4;

/// Updates each row's squared distance to its nearest centre, and draws rows in proportion to that. The row
/// whose exponential variate over its weight is least wins a draw, so no row is left out by a sample.
struct DrawFarRows {
  struct Value {
    Least drawn[candidateCount];

    WARPLENS_HD void merge(const Value& other) {
      for (int i = 0; i < candidateCount; ++i) drawn[i].merge(other.drawn[i]);
    }
  };

  WeightedRows rows;
  const std::uint8_t* incomplete;
  /// It is null before the first centre, when all complete rows weigh the same.
  const double* newCenter;
  /// With this set, every draw is the farthest row.
  bool takesFarthest;
  Random random;
  /// A row draws by its place in the whole table, counted from this round's first draw.
  Index firstDraw;
  Index firstRow;
  double* nearest;

  WARPLENS_HD void operator()(Index row, Value& total) const {
    if (incomplete[row] != 0) return;
    nearest[row] =
        newCenter == nullptr ? infinity : std::min(nearest[row], rows.squaredDistance(row, newCenter));
    const double weight = newCenter == nullptr ? 1 : nearest[row];
    if (weight == 0) return;
    const uint4 bits = random[firstDraw + firstRow + row].bits;
    const unsigned words[candidateCount] = {bits.x, bits.y, bits.z, bits.w};
    for (int i = 0; i < candidateCount; ++i) {
      const double variate = takesFarthest ? 1 : -std::log((words[i] + 0.5) * 0x1p-32);
      total.drawn[i].merge({-weight / variate, firstRow + row});
    }
  }
};

/// Sums how much nearer the rows would be to a centre, for each candidate.
struct ScoreCandidates {
  struct Value {
    ReproducibleSum gains[candidateCount];

    WARPLENS_HD void merge(const Value& other) {
      WARPLENS_UNROLL
      for (int i = 0; i < candidateCount; ++i) gains[i].merge(other.gains[i]);
    }
  };

  WeightedRows rows;
  const std::uint8_t* incomplete;
  const double* candidates;
  const double* nearest;

  WARPLENS_HD void operator()(Index row, Value& total) const {
    if (incomplete[row] != 0) return;
    WARPLENS_UNROLL
    for (int i = 0; i < candidateCount; ++i) {
      total.gains[i].add(
          std::max(0.0, nearest[row] - rows.squaredDistance(row, candidates + Index{i} * rows.count)));
    }
  }
};

}  // namespace warplens::clustering
