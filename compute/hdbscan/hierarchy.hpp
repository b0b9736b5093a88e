// The single-linkage tree, on the host, laid out so that clusters of any least size are quick to choose.
//
// Each point has a *path*: the groups that it is in as the density falls, for as long as its side of each
// merge is the larger. A cluster goes on through its larger side, so it is a stretch of one path.
#pragma once

#include "compute/hdbscan/spanning_tree.hpp"

namespace warplens::hdbscan {

/// A *rank* is a place in an order of the rows in which every cluster, of any size, is one range.
using Rank = std::uint32_t;

struct Merge {
  /// It is 1 over the length of the edge.
  double density;
  /// These two are of the smaller side. A point's own repeats join it first, and have no path.
  Rank rows;
  Point path;
};

/// It sums up neighbouring merges, so that they can be taken in one step if none is a split.
struct MergeBlock {
  static constexpr Index size = 32;

  /// This is what their rows add to a cluster's mass, down to the last one's density.
  double mass = 0;
  double lastDensity = 0;
  Rank rows = 0;
  Rank mostRows = 0;
};

struct Hierarchy {
  /// A path has the merges from its entry in `firstMerges` to the next, the densest first.
  Buffer<Merge> merges;
  Buffer<std::uint32_t> firstMerges;
  Buffer<MergeBlock> blocks;
  /// Each point has the rank of its first row.
  Buffer<Rank> ranks;
  Point root = 0;
};

/// The buffers are on the executor's device. The ends of the edges are overwritten.
Hierarchy buildHierarchy(const Executor& executor, const Stage& stage, const Edges& edges,
                         const Buffer<double>& cores, const Buffer<std::uint32_t>& repeats);

}  // namespace warplens::hdbscan
