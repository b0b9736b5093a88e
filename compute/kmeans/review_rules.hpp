// Rules for looking at clusters that exist: scoring them, and projecting them.
#pragma once

#include "compute/kmeans/rules.hpp"

namespace warplens::clustering {

/// The points lie a row after another, sorted by cluster, so a thread needs no sum for each cluster.
struct ScoreSilhouette {
  const double* points;
  int columns;
  /// Where each cluster starts, and where the last ends. None is empty.
  const Index* starts;
  int clusters;
  /// It is the point of the first score.
  Index first;
  double* scores;

  WARPLENS_HD void operator()(Index place) const {
    const Index i = first + place;
    double within = -1;
    double nearestOther = infinity;
    for (int cluster = 0; cluster < clusters; ++cluster) {
      double sum = 0;
      for (Index j = starts[cluster]; j < starts[cluster + 1]; ++j) sum += distance(i, j);
      const auto size = static_cast<double>(starts[cluster + 1] - starts[cluster]);
      if (i < starts[cluster] || i >= starts[cluster + 1]) {
        nearestOther = std::min(nearestOther, sum / size);
      } else if (size > 1) {
        within = sum / (size - 1);
      }
    }
    const double larger = std::max(within, nearestOther);
    scores[place] = within < 0 || larger == 0 ? 0 : (nearestOther - within) / larger;
  }

  [[nodiscard]] WARPLENS_HD double distance(Index i, Index j) const {
    double sum = 0;
    for (int column = 0; column < columns; ++column) {
      const double difference = points[i * columns + column] - points[j * columns + column];
      sum += difference * difference;
    }
    return std::sqrt(sum);
  }
};

/// Fixed-point sums of the products of two coordinates. An element is one pair of columns over a run of rows.
/// Each product is rounded by itself, so it does not matter which rows share a run.
struct SumProducts {
  static constexpr Index run = PointsView::rowAlignment;

  PointsView points;
  float unitsPerProduct;
  /// A sum takes two slots, of which the second adds this many low bits of each product.
  int lowBits;

  [[nodiscard]] WARPLENS_HD Index slots() const { return Index{points.columns} * (points.columns + 1); }
  /// The first slot of a pair, in which `a` is not after `b`.
  [[nodiscard]] WARPLENS_HD static Index slot(int a, int b) { return Index{b} * (b + 1) + Index{2} * a; }

  template <class Sums>
  WARPLENS_HD void operator()(Index i, const Sums& sums) const {
    const Index pairs = Index{points.columns} * points.columns;
    const auto a = static_cast<int>(i % pairs / points.columns);
    const auto b = static_cast<int>(i % points.columns);
    if (a > b) return;
    Index high = 0;
    Index low = 0;
    for (Index row = i / pairs * run; row < (i / pairs + 1) * run; ++row) {
      const float scaled = points.at(row, a) * unitsPerProduct;
      const float other = points.at(row, b);
      const auto units = static_cast<Index>(std::isnan(scaled) ? 0 : double{scaled} * other);
      high += units >> lowBits;
      low += units & ((Index{1} << lowBits) - 1);
    }
    sums.add(slot(a, b), high);
    sums.add(slot(a, b) + 1, low);
  }
};

struct Project {
  PointsView points;
  const double* weights;
  double offset;
  float* to;

  WARPLENS_HD void operator()(Index row) const {
    double sum = offset;
    for (int column = 0; column < points.columns; ++column) sum += weights[column] * points.at(row, column);
    to[row] = static_cast<float>(sum);
  }
};

}  // namespace warplens::clustering
