// Union-find over runs: the unbroken stretches of weak voxels along x.
#pragma once

#include "compute/core/atomic.hpp"
#include "compute/hysteresis/bit_mask.hpp"

namespace warplens::segmenting {

/// Runs are numbered from 1 in memory order, by counting starts, so no voxel stores a label.
struct Runs {
  MaskView weak;
  Index rowLength = 0;
  Index planeSize = 0;
  Word* starts = nullptr;
  /// For each word, the runs that start before it.
  Index* earlier = nullptr;

  /// The run of a weak voxel.
  [[nodiscard]] WARPLENS_HD Index at(Index voxel) const {
    const Index word = voxel >> 6;
    return earlier[word] + countBits(starts[word] << (wordBits - 1 - (voxel & (wordBits - 1))));
  }

  /// Calls `visit(run, bits)` for the part of each run that lies in a word.
  template <class Visit>
  WARPLENS_HD void forEachIn(Index word, const Visit& visit) const {
    Index run = earlier[word];
    Word startsLeft = starts[word];
    for (Word left = weak.words[word]; left != 0; ++run, startsLeft &= startsLeft - 1) {
      const Word beforeNextStart = (startsLeft - 1) & ~startsLeft;
      if ((left & beforeNextStart) != 0) visit(run, left & beforeNextStart);
      left &= ~beforeNextStart;
    }
  }
};

/// Lock-free disjoint sets. A parent is never above its child, and node 0 stands for "strong", so a run is
/// foreground exactly if its root is 0. Runs with a strong voxel start there and are never linked.
template <class Node>
struct Forest {
  static constexpr Node strong = 0;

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

  WARPLENS_HD void unite(Node a, Node b) const {
    for (a = rootOf(a), b = rootOf(b); a != b; a = rootOf(a), b = rootOf(b)) {
      Node higher = std::max(a, b);
      if (AtomicRef<Node>(parents[higher]).compare_exchange_strong(higher, std::min(a, b), relaxed)) return;
    }
  }

 private:
  /// Spares every thread a read of the same address.
  [[nodiscard]] WARPLENS_HD Node parentOf(Node node) const {
    return node == strong ? Node{strong} : AtomicRef<Node>(parents[node]).load(relaxed);
  }
};

struct FindStarts {
  Runs runs;

  WARPLENS_HD void operator()(Index word) const {
    const Index first = word * wordBits;
    const Word rowStarts = stripes(first % runs.rowLength, runs.rowLength, 0, 1);
    const Word starts = runs.weak.words[word] & (~runs.weak.from(first - 1) | rowStarts);
    runs.starts[word] = starts;
    runs.earlier[word] = countBits(starts);
  }
};

template <class Node>
struct PlantRuns {
  Forest<Node> forest;

  WARPLENS_HD void operator()(Index node) const { forest.parents[node] = static_cast<Node>(node); }
};

template <class Node>
struct MarkStrongRuns {
  Runs runs;
  const Word* white;
  Forest<Node> forest;

  WARPLENS_HD void operator()(Index word) const {
    const Word strongVoxels = white[word];
    if (strongVoxels == 0) return;
    runs.forEachIn(word, [&](Index run, Word bits) {
      if ((bits & strongVoxels) != 0)
        AtomicRef<Node>(forest.parents[run]).store(Forest<Node>::strong, relaxed);
    });
  }
};

/// Unites the runs of a word with those they touch in earlier rows. Bit logic leaves about one contact for
/// each pair of runs, however long they lie side by side.
template <class Node>
struct JoinRuns {
  Runs runs;
  /// Along how many axes touching voxels may differ: 1, 2 or 3.
  int reach;
  Forest<Node> forest;

  WARPLENS_HD void operator()(Index word) const {
    const Word own = runs.weak.words[word];
    if (own == 0) return;
    const Index first = word * wordBits;
    const Index row = runs.rowLength;
    const Index plane = runs.planeSize;
    const Index inPlane = first % plane;
    const Index inRow = inPlane % row;
    const Word hasLeft = ~stripes(inRow, row, 0, 1);
    const Word hasRight = ~stripes(inRow, row, row - 1, row);
    const Word hasRowBefore = ~stripes(inPlane, plane, 0, row);

    const auto joinRow = [&](Word voxels, Index offset, bool alsoDiagonally) {
      const Word beside = runs.weak.from(first + offset);
      const Word straight = voxels & beside;
      uniteAt(first, straight & ~((straight << 1) & hasLeft), offset);
      if (!alsoDiagonally) return;
      // A diagonal adds nothing where either row has the voxel that makes the contact straight.
      for (Index side = -1; side <= 1; side += 2) {
        const Word corner = runs.weak.from(first + offset + side) & ~beside & ~runs.weak.from(first + side);
        uniteAt(first, voxels & corner & (side < 0 ? hasLeft : hasRight), offset + side);
      }
    };
    joinRow(own & hasRowBefore, -row, reach >= 2);
    joinRow(own, -plane, reach >= 2);
    if (reach == 1) return;
    joinRow(own & hasRowBefore, -plane - row, reach == 3);
    joinRow(own & ~stripes(inPlane, plane, plane - row, plane), -plane + row, reach == 3);
  }

  WARPLENS_HD void uniteAt(Index first, Word contacts, Index offset) const {
    for (; contacts != 0; contacts &= contacts - 1) {
      const Index voxel = first + lowestBit(contacts);
      forest.unite(static_cast<Node>(runs.at(voxel)), static_cast<Node>(runs.at(voxel + offset)));
    }
  }
};

template <class Node>
struct KeepStrongRuns {
  Runs runs;
  Forest<Node> forest;
  Word* foreground;

  WARPLENS_HD void operator()(Index word) const {
    Word kept = 0;
    runs.forEachIn(word, [&](Index run, Word bits) {
      if (forest.rootOf(static_cast<Node>(run)) == Forest<Node>::strong) kept |= bits;
    });
    foreground[word] = kept;
  }
};

}  // namespace warplens::segmenting
