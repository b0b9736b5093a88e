#pragma once

#include <vector>

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"
#include "compute/kmeans/rules.hpp"
#include "compute/summary/spread.hpp"

namespace warplens::clustering {

/// How a column maps to its coordinate, which is (value - offset) * scale.
struct Axis {
  /// Of the complete rows.
  Spread spread;
  double offset = 0;
  double scale = 1;
  /// What the user asked for the values to be divided by: 1, or their deviation.
  double divisor = 1;
  /// It is set if far outliers swamp the deviation of all the values.
  std::optional<double> deviationWithoutOutliers;

  [[nodiscard]] double typicalDeviation() const {
    return deviationWithoutOutliers.value_or(spread.deviation);
  }
  [[nodiscard]] double reach() const { return std::max(spread.max - offset, offset - spread.min); }
  [[nodiscard]] double meanCoordinate() const { return (spread.mean - offset) * scale; }
};

/// The chosen columns as the iteration wants them; see PointsView.
struct Points {
  Partition partition;
  /// It has a 1 for each of this rank's rows that lacks a value.
  Buffer<std::uint8_t> incomplete;
  Buffer<float> coordinates;
  PointsView view;
  std::vector<Axis> axes;
  /// It counts those of all ranks.
  Index complete = 0;
  /// The length in coordinates of one of the user's units.
  double unit = 1;
  /// Of the coordinates.
  double meanVariance = 0;

  [[nodiscard]] Index missing() const { return partition.total() - complete; }
};

/// 1 for each row that lacks a value. Throws ParameterError for a column that has no distances.
Buffer<std::uint8_t> findIncomplete(const Executor& executor, const std::vector<Column>& columns);

enum class Scaling : std::uint8_t {
  none,
  standardized,
  eachToItsRange,  ///< No column is too small beside another for sums in fixed point.
};

inline Scaling standardizedIf(bool standardize) {
  return standardize ? Scaling::standardized : Scaling::none;
}

/// Measures the axes, and makes no coordinates yet.
Points measurePoints(const Executor& executor, const std::vector<Column>& columns, Scaling scaling);

/// Adds the float32 coordinates.
Points withCoordinates(const Executor& executor, const std::vector<Column>& columns, Points points);

inline Points preparePoints(const Executor& executor, const std::vector<Column>& columns,
                            Scaling scaling = Scaling::none) {
  return withCoordinates(executor, columns, measurePoints(executor, columns, scaling));
}

}  // namespace warplens::clustering
