// During the search each list is a heap, with the farthest neighbour on top.
#pragma once

#include "compute/neighbors/nearest.hpp"

namespace warplens::neighbors {

WARPLENS_HD inline void replaceTop(Neighbor* heap, int size, const Neighbor& entry) {
  int hole = 0;
  for (int child = 1; child < size; child = 2 * hole + 1) {
    const Neighbor left = heap[child];
    const Neighbor right = heap[std::min(child + 1, size - 1)];
    const bool isRight = left < right;
    const Neighbor farther = isRight ? right : left;
    if (!(entry < farther)) break;
    heap[hole] = farther;
    hole = child + (isRight ? 1 : 0);
  }
  heap[hole] = entry;
}

struct ClearNeighbor {
  Neighbor* neighbors;

  WARPLENS_HD void operator()(Index i) const { neighbors[i] = {}; }
};

struct NearestSearch {
  TreeView tree;
  NeighborLists lists;

  class Finder {
   public:
    WARPLENS_HD Finder(const NearestSearch& search, Point point)
        : search_(&search), point_(point), farthest_(*search.lists.of(point)) {}

    [[nodiscard]] WARPLENS_HD double reach() const { return farthest_.squaredDistance; }
    [[nodiscard]] WARPLENS_HD bool wants(Node /*node*/, const Neighbor& nearest) const {
      return nearest < farthest_;
    }

    WARPLENS_HD void consider(Point other) {
      const Neighbor found{search_->tree.squaredDistance(point_, other), other};
      if (!(found < farthest_)) return;
      Neighbor* const heap = search_->lists.of(point_);
      replaceTop(heap, search_->lists.k, found);
      farthest_ = *heap;
    }

   private:
    const NearestSearch* search_;
    Point point_;
    Neighbor farthest_;
  };
};

struct SortHeap {
  NeighborLists lists;

  WARPLENS_HD void operator()(Index i) const {
    Neighbor* const heap = lists.of(lists.begin + i);
    for (int last = lists.k - 1; last > 0; --last) {
      const Neighbor moved = heap[last];
      heap[last] = heap[0];
      replaceTop(heap, last, moved);
    }
  }
};

}  // namespace warplens::neighbors
