#pragma once

#include "compute/core/atomic.hpp"

namespace warplens {

/// Lock-free disjoint sets. A parent is never above its child, so the root of a set is its lowest node.
template <class Node>
struct Forest {
  Node* parents;

  /// Halves the path on the way. A racing write is harmless: it too stores an ancestor.
  [[nodiscard]] WARPLENS_HD Node rootOf(Node node) const {
    for (Node parent = parentOf(node); parent != node; parent = parentOf(node)) {
      const Node grandparent = parentOf(parent);
      if (grandparent == parent) return parent;
      AtomicRef<Node>(parents[node]).store(grandparent, relaxed);
      node = grandparent;
    }
    return node;
  }

  /// Rem's method: climbs from both nodes at once, and splices the higher path into the lower on the way. So
  /// it seldom goes as far as the roots. It must not run beside `rootOf`.
  WARPLENS_HD void unite(Node a, Node b) const {
    for (Node ofA = parentOf(a), ofB = parentOf(b); ofA != ofB; ofA = parentOf(a), ofB = parentOf(b)) {
      const Node higher = ofA > ofB ? a : b;
      b = ofA > ofB ? ofB : ofA;
      a = lowerAndTell(parents[higher], b);
      if (a == higher) return;
    }
  }

 private:
  /// Node 0 is always a root, which spares every thread a read of the same address.
  [[nodiscard]] WARPLENS_HD Node parentOf(Node node) const {
    return node == 0 ? Node{0} : AtomicRef<Node>(parents[node]).load(relaxed);
  }
};

}  // namespace warplens
