// Clusters as small tables: the centres, which can label another table, and the profile.
// Each rank gets its share of their rows.
#pragma once

#include <filesystem>

#include "app/analyses/analysis.hpp"

namespace warplens::analyses {

/// `cluster`, a column for each one clustered, and `scale of NAME` for each if they were standardised.
Table centersTable(const Executor& executor, const model::ClusterData& clusters,
                   const std::vector<double>& scales);
/// `cluster`, `rows`, `share`, and for each column `mean of NAME` and `difference in NAME`.
Table profileTable(const Executor& executor, const model::ClusterData& clusters);

struct SavedCenters {
  std::vector<std::string> columns;
  std::vector<std::vector<double>> centers;
  std::vector<double> scales;
  std::string fingerprint;
};

/// Reads what `centersTable` gives; `cluster` and the scales may be left out.
/// Every rank reads all of it. Throws ParameterError for "centers".
SavedCenters readCenters(const Executor& executor, const std::filesystem::path& path);

}  // namespace warplens::analyses
