// Lloyd's algorithm as a textbook has it, in float64.
#pragma once

#include <cmath>

#include "tests/support/data.hpp"

namespace warplens::test {

/// Each has a coordinate for each column.
using Rows = std::vector<Doubles>;

inline double squaredDistance(const Doubles& a, const Doubles& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += (a[i] - b[i]) * (a[i] - b[i]);
  return sum;
}

inline std::size_t nearestOf(const Rows& centers, const Doubles& row) {
  const auto distance = [&](const Doubles& center) { return squaredDistance(center, row); };
  return std::ranges::min_element(centers, {}, distance) - centers.begin();
}

inline Rows farthestFirst(const Rows& rows, int k) {
  Rows centers{rows.front()};
  Doubles distances(rows.size(), infinity);
  while (std::ssize(centers) < k) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      distances[i] = std::min(distances[i], squaredDistance(rows[i], centers.back()));
    }
    centers.push_back(rows[std::ranges::max_element(distances) - distances.begin()]);
  }
  return centers;
}

struct Partition {
  Doubles labels;
  Rows centers;
  Indices sizes;
  double inertia = 0;
};

/// The centres, sizes and inertia that follow from some labels.
inline Partition partitionBy(const Rows& rows, const Doubles& labels, std::size_t k) {
  Partition result{labels, Rows(k, Doubles(rows.front().size())), Indices(k)};
  const auto clusterOf = [&](std::size_t row) { return static_cast<std::size_t>(labels[row]); };
  for (std::size_t row = 0; row < rows.size(); ++row) {
    // A running mean, which stays precise far from zero.
    Doubles& center = result.centers[clusterOf(row)];
    const auto size = static_cast<double>(++result.sizes[clusterOf(row)]);
    for (std::size_t i = 0; i < center.size(); ++i) center[i] += (rows[row][i] - center[i]) / size;
  }
  for (std::size_t row = 0; row < rows.size(); ++row) {
    result.inertia += squaredDistance(rows[row], result.centers[clusterOf(row)]);
  }
  return result;
}

inline Partition naiveLloyd(const Rows& rows, const Rows& start) {
  for (Partition last{.centers = start};;) {
    Doubles labels;
    for (const Doubles& row : rows) labels.push_back(static_cast<double>(nearestOf(last.centers, row)));
    if (labels == last.labels) return last;
    last = partitionBy(rows, labels, start.size());
  }
}

}  // namespace warplens::test
