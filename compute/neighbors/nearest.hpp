#pragma once

#include "compute/neighbors/tree.hpp"

namespace warplens::neighbors {

/// It has the `k` nearest points of each point from `begin` to `end`, the nearest first. A point is its own
/// neighbour.
struct NeighborLists {
  Neighbor* data;
  int k;
  Point begin;
  Point end;

  [[nodiscard]] WARPLENS_HD Neighbor* of(Index point) const { return data + (point - begin) * k; }
};

/// Hands `take` the lists of all points, a batch at a time, so that their room does not grow with k. They are
/// valid until it returns. The tree must have at least k points.
void findNearest(const Executor& executor, const Stage& stage, const Tree& tree, int k,
                 const std::function<void(const NeighborLists&)>& take);

}  // namespace warplens::neighbors
