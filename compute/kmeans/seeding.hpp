#pragma once

#include "compute/kmeans/kmeans.hpp"
#include "compute/kmeans/points.hpp"

namespace warplens::clustering {

/// The coordinates of k distinct rows, a row after another. It is empty if there are fewer.
std::vector<float> chooseStart(const Executor& executor, const Points& points,
                               const KMeansParameters& parameters, int restart);

}  // namespace warplens::clustering
