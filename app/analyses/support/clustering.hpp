// What the analyses that compare rows by several columns have in common.
#pragma once

#include "app/analyses/analysis.hpp"
#include "compute/kmeans/kmeans.hpp"

namespace warplens::analyses {

inline constexpr int mostClusters = 100'000;

Field comparedColumnsField();
Field standardizeField();
/// Gives what a form starts those two with.
Json suggestComparedColumns(const Executor& executor, const Value& data);

/// All that sets a k-means run but k: the columns first.
std::vector<Field> clusteringFields();
/// From validated values of those.
KMeansParameters clusteringParameters(const Json& parameters, int k);

struct ComparedColumns {
  std::vector<Column> columns;
  /// It names the numeric columns that were left out by default, if any were.
  std::vector<std::string> notes;
};

/// Gives the columns that the parameters name, or else the numeric ones that are more than labels. A column's
/// role is judged on the whole table, so that a condition does not change it.
ComparedColumns comparedColumns(const Executor& executor, const Table& table, const Json& parameters,
                                const RunContext& context);

}  // namespace warplens::analyses
