#pragma once

#include "compute/kmeans/kmeans.hpp"

namespace warplens {

struct Silhouette {
  /// The mean over the rows used, from -1 to 1; NaN if those are all of one cluster.
  double score = notANumber;
  Index rows = 0;
};

/// As scikit-learn's `silhouette_score`, with the clustering's scales. The cost is the square of the rows, so
/// above `mostRows` it is that of a seeded sample, which is the same for every clustering of these columns.
/// Every rank holds that sample, and scores a share of it.
Silhouette silhouette(const Executor& executor, const std::vector<Column>& columns,
                      const Clustering& clustering, Index mostRows, std::uint64_t seed);

}  // namespace warplens
