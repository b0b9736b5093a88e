// Union-find over the runs of a mask.
#pragma once

#include "compute/core/forest.hpp"
#include "compute/masks/runs.hpp"

namespace warplens::segmenting {

/// This node stands for "strong", so a run is foreground exactly if it is the run's root. Runs with a strong
/// voxel start there and are never linked.
inline constexpr int strongNode = 0;

struct FindStarts {
  Runs runs;

  WARPLENS_HD void operator()(Index word) const {
    const Index first = word * wordBits;
    const Word rowStarts = stripes(first % runs.shape[0], runs.shape[0], 0, 1);
    const Word starts = runs.mask.words[word] & (~runs.mask.from(first - 1) | rowStarts);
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
  const Word* seeds;
  Forest<Node> forest;

  WARPLENS_HD void operator()(Index word) const {
    const Word strongVoxels = seeds[word];
    if (strongVoxels == 0) return;
    runs.forEachIn(word, [&](Index run, Word bits) {
      if ((bits & strongVoxels) != 0) AtomicRef<Node>(forest.parents[run]).store(strongNode, relaxed);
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
    const Word own = runs.mask.words[word];
    if (own == 0) return;
    const Index first = word * wordBits;
    const Index row = runs.shape[0];
    const Index plane = row * runs.shape[1];
    const Neighbours neighbours = Neighbours::of(word, runs.shape);
    const Word hasLeft = neighbours.before[0];
    const Word hasRight = neighbours.after[0];
    const Word hasRowBefore = neighbours.before[1];

    const auto joinRow = [&](Word voxels, Index offset, bool alsoDiagonally) {
      const Word beside = runs.mask.from(first + offset);
      const Word straight = voxels & beside;
      uniteAt(first, straight & ~((straight << 1) & hasLeft), offset);
      if (!alsoDiagonally) return;
      // A diagonal adds nothing where either row has the voxel that makes the contact straight.
      for (Index side = -1; side <= 1; side += 2) {
        const Word corner = runs.mask.from(first + offset + side) & ~beside & ~runs.mask.from(first + side);
        uniteAt(first, voxels & corner & (side < 0 ? hasLeft : hasRight), offset + side);
      }
    };
    joinRow(own & hasRowBefore, -row, reach >= 2);
    joinRow(own, -plane, reach >= 2);
    if (reach == 1) return;
    joinRow(own & hasRowBefore, -plane - row, reach == 3);
    joinRow(own & neighbours.after[1], -plane + row, reach == 3);
  }

  /// The runs of the first contact are looked up, and those of the others are counted from there.
  WARPLENS_HD void uniteAt(Index first, Word contacts, Index offset) const {
    if (contacts == 0) return;
    const int skipped = lowestBit(contacts);
    const Index voxel = first + skipped;
    const auto own = static_cast<Node>(runs.at(voxel));
    const auto other = static_cast<Node>(runs.at(voxel + offset));
    const MaskView starts{runs.starts, runs.mask.size};
    const Word ownStarts = runs.starts[first / wordBits] >> skipped & ~Word{1};
    const Word otherStarts = starts.from(voxel + offset) & ~Word{1};
    for (contacts >>= skipped; contacts != 0; contacts &= contacts - 1) {
      const Word upToContact = contacts ^ (contacts - 1);
      forest.unite(own + static_cast<Node>(countBits(ownStarts & upToContact)),
                   other + static_cast<Node>(countBits(otherStarts & upToContact)));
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
      if (forest.rootOf(static_cast<Node>(run)) == strongNode) kept |= bits;
    });
    foreground[word] = kept;
  }
};

/// A root is the first run of its component, so numbering the roots in order numbers the components by their
/// first voxel. Without `labels` this counts a word's roots; with them it numbers those from `counts` on.
template <class Node>
struct NumberRoots {
  Runs runs;
  Forest<Node> forest;
  /// It has the roots that a seam joins to an earlier one, or no words.
  MaskView followers;
  Index* counts;
  Node* labels = nullptr;
  Index earlierObjects = 0;

  WARPLENS_HD void operator()(Index word) const {
    Index next = labels != nullptr ? earlierObjects + counts[word] : 0;
    const Index last = runs.earlier[word] + countBits(runs.starts[word]);
    for (Index run = runs.earlier[word] + 1; run <= last; ++run) {
      if (forest.parents[run] != static_cast<Node>(run)) continue;
      if (followers.size > 0 && followers.has(run)) continue;
      ++next;
      if (labels != nullptr) labels[run] = static_cast<Node>(next);
    }
    if (labels == nullptr) counts[word] = next;
  }
};

template <class Node>
struct LabelRuns {
  Forest<Node> forest;
  Node* labels;

  WARPLENS_HD void operator()(Index run) const {
    if (const Node root = forest.rootOf(static_cast<Node>(run)); root != static_cast<Node>(run))
      labels[run] = labels[root];
  }
};

}  // namespace warplens::segmenting
