#pragma once

#include "compute/hdbscan/hierarchy.hpp"

namespace warplens::hdbscan {

struct RankRange {
  Rank first = 0;
  Rank rows = 0;
  /// All of its rows are equal.
  bool isOnePoint = false;
};

/// A cluster's *mass* is the sum of its rows over the densities at which it exists. Gives the clusters that
/// do not overlap and have the greatest mass, in ascending ranks. All rows together are never one.
std::vector<RankRange> chooseByMass(const Hierarchy& tree, Index minClusterSize);

}  // namespace warplens::hdbscan
