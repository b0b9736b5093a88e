// What clusters of a table get, however they were found: a column, a profile and names.
#pragma once

#include "app/analyses/analysis.hpp"
#include "compute/kmeans/kmeans.hpp"

namespace warplens::analyses {

inline constexpr const char* clusterColumn = "cluster";

/// Gives a result with the column, the profile and a view of ClusterData, but no report.
Result presentClusters(const std::vector<Column>& columns, const Clustering& clustering);

/// Names the clusters of such a result, from 0 on.
void nameClusters(Result& result, std::vector<std::string> given);

Field clusterNamesField();
model::Output profileOutput();
/// Its button adds a step of the analysis `projection`.
model::View profileView(std::string projection);

/// Has the form offer this beside the other ways of clustering.
model::Descriptor amongClusterings(model::Descriptor analysis);

}  // namespace warplens::analyses
