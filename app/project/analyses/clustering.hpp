// What k-means, its sweep and PCA have in common.
#pragma once

#include "app/project/field.hpp"
#include "compute/kmeans/kmeans.hpp"

namespace warplens::project {

inline constexpr int mostClusters = 100'000;

Field standardizeField();
/// All that sets a k-means run but k: the columns first.
std::vector<Field> clusteringFields();
/// From validated values of those.
KMeansParameters clusteringParameters(const Json& parameters, int k);

}  // namespace warplens::project
