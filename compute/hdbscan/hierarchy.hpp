// The single-linkage tree, on the host, laid out so that clusters of any least size are quick to choose.
#pragma once

#include "compute/hdbscan/spanning_tree.hpp"

namespace warplens::hdbscan {

/// A *rank* is a place in an order of the rows in which every cluster, of any size, is one range.
using Rank = std::uint32_t;

struct RankRange {
  Rank first = 0;
  Rank rows = 0;
  /// All of its rows are equal.
  bool isOnePoint = false;
};

/// Each point has a *path*: the groups that it is in as the density falls, for as long as its side of each
/// merge is the larger. A cluster goes on through its larger side, so it is a stretch of one path.
class Hierarchy {
 public:
  /// The buffers are on the executor's device.
  Hierarchy(const Executor& executor, const Stage& stage, const Edges& edges, const Buffer<double>& cores,
            const Buffer<std::uint32_t>& repeats);

  /// Each point has the rank of its first row.
  [[nodiscard]] const std::vector<Rank>& ranks() const { return ranks_; }

  /// Gives the clusters of the greatest excess of mass, in ascending ranks. All rows together are never one.
  [[nodiscard]] std::vector<RankRange> select(Index minClusterSize) const;

 private:
  struct Merge {
    /// It is 1 over the length of the edge.
    double density;
    /// These two are of the smaller side. A point's own repeats join it first, and have no path.
    Rank rows;
    Point path;
  };

  class Selection;

  /// A path has the merges from its entry in `firstMerges_` to the next, the densest first.
  Buffer<Merge> merges_;
  std::vector<std::uint32_t> firstMerges_;
  std::vector<Rank> ranks_;
  Point root_ = 0;
};

}  // namespace warplens::hdbscan
