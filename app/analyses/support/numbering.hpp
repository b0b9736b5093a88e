// K-means finds its clusters in an order that depends on the seed. These keep a group's number from run to
// run.
#pragma once

#include "app/analyses/analysis.hpp"
#include "compute/kmeans/kmeans.hpp"

namespace warplens::analyses {

/// They hold the centres of an earlier run, and the names of their columns.
std::vector<Field> numberingFields();

/// Gives each cluster the number of the nearest earlier centre, the nearest pairs first, in the columns that
/// both runs have. Numbers stay below k. Throws UsageError if the parameters are no whole centres.
Clustering numberedAsBefore(const Executor& executor, const Clustering& found,
                            const std::vector<std::string>& columns, const Json& parameters);

/// Gives the values of those fields that make a later run follow this one.
Json numberingOf(const Clustering& clusters, const std::vector<std::string>& columns);

}  // namespace warplens::analyses
