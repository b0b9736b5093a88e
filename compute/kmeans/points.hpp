#pragma once

#include <vector>

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"
#include "compute/kmeans/rules.hpp"

namespace warplens::clustering {

/// How a column maps to its coordinate, which is (value - offset) * scale.
struct Axis {
  double offset = 0;
  double scale = 1;
  /// The part of the scale that the user asked for: 1, or 1 / deviation.
  double weight = 1;
  /// No value of a complete row is larger in magnitude.
  double magnitude = 0;
};

/// The chosen columns as the iteration wants them; see PointsView.
struct Points {
  Buffer<float> coordinates;
  PointsView view;
  std::vector<Axis> axes;
  Index complete = 0;
  /// Of the coordinates.
  double meanVariance = 0;

  /// A sum of `complete` integers of this many bits fits an Index.
  [[nodiscard]] int summandBits() const { return 62 - std::bit_width(static_cast<std::uint64_t>(complete)); }
};

Points preparePoints(const Executor& executor, const std::vector<Column>& columns, bool standardize);

/// The power of two that brings `magnitude` just under 1. Scaling by it rounds nothing.
double scaleToUnit(double magnitude);

}  // namespace warplens::clustering
