#pragma once

#include "compute/neighbors/tree.hpp"

namespace warplens::umap {

/// The weight, from 0 to 1, says how sure it is that two points are neighbours.
struct alignas(8) Link {
  neighbors::Point other;
  float weight;
};

/// Both ends of a link list it, with the same weight.
struct Graph {
  Buffer<Link> links;
  /// A point has the links from its entry to the next.
  Buffer<Index> firstLinks;
};

/// `k` counts the point itself, and is from 2 to the number of points.
Graph linkNeighbors(const Executor& executor, const Stage& stage, const neighbors::Tree& tree, int k);

}  // namespace warplens::umap
