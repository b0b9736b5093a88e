// HDBSCAN: clusters of any shape, found where rows lie more densely than around them.
#pragma once

#include "compute/kmeans/kmeans.hpp"

namespace warplens {

namespace hdbscan {
struct Hierarchy;
}

/// It is the slow part of HDBSCAN, and holds the clusters of every least size. Copies are cheap.
struct DensityTree {
  std::vector<Column> columns;
  /// Each column has the spread of its complete rows, and says whether it has far outliers.
  std::vector<Spread> spreads;
  std::vector<bool> hasOutliers;
  /// Of the rows of all ranks, the missing ones lack a value and are left out.
  Index complete = 0;
  Index missing = 0;

  /// Only the first shard has it.
  std::shared_ptr<const hdbscan::Hierarchy> hierarchy;
  /// Each of this shard's rows has its rank in the hierarchy, and a hash of its values.
  Buffer<std::uint32_t> ranks;
  Buffer<std::uint64_t> hashes;
};

struct DensityClusters {
  /// Clusters are numbered from the largest, and have means but no centres. Noise has no label.
  Clustering clustering;
  Index noise = 0;
  /// This many clusters are only one row and its repeats.
  Index ofEqualRows = 0;
  /// Each cluster has the rank of its first row.
  std::vector<std::uint32_t> firstRanks;
};

/// A row's density is judged by the exact distance to its `minSamples`th nearest row, counting itself. Throws
/// ParameterError for what k-means refuses, and for fewer complete rows than that. The first shard gathers
/// all rows for this, and OutOfMemory says what to do if they do not fit.
DensityTree buildDensityTree(const Executor& executor, const std::vector<Column>& columns, int minSamples,
                             bool standardize);

/// Chooses by excess of mass. `minClusterSize` is at least 2.
DensityClusters selectClusters(const Executor& executor, const DensityTree& tree, Index minClusterSize);

/// A *landmark* is the hash of a row at the heart of a cluster. It finds that cluster again after the numbers
/// have changed, or its largest part if it has split.
std::uint64_t landmarkOf(const Executor& executor, const DensityTree& tree, const DensityClusters& clusters,
                         std::size_t cluster);
/// Gives nothing if that row is noise, or is not there.
std::optional<std::size_t> clusterAt(const Executor& executor, const DensityTree& tree,
                                     const DensityClusters& clusters, std::uint64_t landmark);

}  // namespace warplens
