// The walk over a tree, for one point or for all of a leaf's points together.
//
// What is sought is up to a *search*. `Search::Finder(search, point)` works for one point, and has:
//   wants(node, nearest)  whether to enter a node, none of whose points comes before that Neighbor
//   consider(other)       which measures a point, and stores it if it is of use
//   reach()               the squared distance beyond which no point is of use; negative if none is
// A finder stores all that it finds at once, so a new one can carry on its work.
#pragma once

#include "compute/neighbors/tree_view.hpp"

namespace warplens::neighbors {

/// It goes outward from a leaf, and into the nearer child first. It needs no stack.
class Walk {
 public:
  WARPLENS_HD Walk(const TreeView& tree, Node leaf) : node_(leaf), pending_(tree.firstLeaf() - 1) {}

  [[nodiscard]] WARPLENS_HD bool hasEnded() const { return node_ == noNode; }

  /// Gives the next leaf that `wants(node, nearest)` lets it reach, or `noNode` at the end.
  template <class Gap, class Wants>
  WARPLENS_HD Node nextLeaf(const TreeView& tree, const Gap& gapTo, const Wants& wants) {
    const auto isWanted = [&](double gap) {
      const Point first = tree.firstOf(node_, height_);
      return first < tree.count && wants(node_, Neighbor{gap, first});
    };
    while (!hasEnded()) {
      bool enters = isWanted(gapTo(node_));
      while (enters && height_ > 0) {
        const double left = gapTo(2 * node_);
        const double right = gapTo(2 * node_ + 1);
        node_ = 2 * node_ + (right < left ? 1 : 0);
        pending_ |= 1U << --height_;
        enters = isWanted(std::min(left, right));
      }
      const Node reached = node_;
      climb();
      if (enters) return reached;
    }
    return noNode;
  }

 private:
  WARPLENS_HD void climb() {
    if (pending_ == 0) {
      node_ = noNode;
      return;
    }
    const int height = lowestBit(pending_);
    node_ = (node_ >> (height - height_)) ^ 1;
    pending_ &= pending_ - 1;
    height_ = height;
  }

  Node node_;
  /// It has a bit for each height at which the other child has yet to be visited.
  unsigned pending_;
  int height_ = 0;
};

/// With few columns, boxes rule out nearly all points, so each point walks alone.
template <class Search>
struct WalkAlone {
  TreeView tree;
  Search search;

  WARPLENS_HD void operator()(Index index) const {
    const auto point = static_cast<Point>(index);
    typename Search::Finder finder(search, point);
    if (finder.reach() < 0) return;
    const auto gapTo = [&](Node node) { return tree.squaredGap(point, node); };
    const auto wants = [&](Node node, const Neighbor& nearest) { return finder.wants(node, nearest); };
    Walk walk(tree, tree.leafOf(point));
    for (Node leaf = walk.nextLeaf(tree, gapTo, wants); leaf != noNode;
         leaf = walk.nextLeaf(tree, gapTo, wants)) {
      for (Point other = tree.firstOf(leaf), end = tree.endOf(leaf); other < end; ++other)
        finder.consider(other);
    }
  }
};

}  // namespace warplens::neighbors
