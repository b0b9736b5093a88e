#pragma once

#include "compute/kmeans/kmeans.hpp"
#include "compute/kmeans/points.hpp"

namespace warplens::clustering {

enum class Precision : std::uint8_t {
  ofLargestValue,  ///< A sum has more digits than a float64, counted from the column's largest value.
  ofEveryValue,    ///< A sum loses no digit of a small value, however large the others are.
};

/// Each cluster's mean of a column, whose labelled rows have that spread. NaN for a cluster with no row.
std::vector<double> exactMeans(const Executor& executor, const ArrayView& column, const Spread& spread,
                               const Clustering& clusters, Precision precision);

/// Replaces the centres with the means of the original values, and gives the inertia about those.
double moveToMeans(const Executor& executor, const std::vector<Column>& columns, const Points& points,
                   Clustering& clusters, Precision precision);

}  // namespace warplens::clustering
