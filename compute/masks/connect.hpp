#pragma once

#include "compute/backend/primitives.hpp"
#include "compute/masks/mask.hpp"
#include "compute/masks/runs.hpp"

namespace warplens {

/// A mask with the runs of this rank's slab numbered from 1.
struct RunIndex {
  Mask mask;
  Slab slab;
  Buffer<segmenting::Word> starts;
  Buffer<Index> earlier;
  Index count = 0;

  /// Leaves the runs to be found.
  static RunIndex allocate(const Executor& executor, const Mask& mask);

  /// It shows the slab as a block, whose voxels count from 0.
  [[nodiscard]] segmenting::Runs view() const {
    return {mask.view(), slab.shape, starts.data(), earlier.data()};
  }

  /// Counts this rank's runs that lie before a slice of the whole. It is not collective.
  [[nodiscard]] Index countBefore(const Executor& executor, Index slice) const;
};

/// A Labeling as a rule sees it. A label is an object's row plus one; the user sees its number instead.
struct LabelsView {
  segmenting::Runs runs;
  WordsView ofRun;
  /// Null if each number is the label.
  const Index* numbers = nullptr;

  [[nodiscard]] WARPLENS_HD Index numberOf(Index label) const {
    return numbers != nullptr && label > 0 ? numbers[label - 1] : label;
  }

  /// 0 for the background.
  [[nodiscard]] WARPLENS_HD Index at(Index voxel) const {
    return runs.mask.has(voxel) ? static_cast<Index>(ofRun.get(runs.at(voxel))) : 0;
  }

  /// Calls `visit(label, bits)` for the part of each run that lies in a word.
  template <class Visit>
  WARPLENS_HD void forEachIn(Index word, const Visit& visit) const {
    runs.forEachIn(
        word, [&](Index run, segmenting::Word bits) { visit(static_cast<Index>(ofRun.get(run)), bits); });
  }
};

/// Objects with labels from 1 to `count`. It holds a label for each run, not for each voxel. Runs may touch
/// along a row, whether or not their labels differ. A rank has only its own runs, but their labels, the count
/// and the numbers are those of the whole.
struct Labeling {
  RunIndex runs;
  Words ofRun;
  Index count = 0;
  /// The number by which the user knows each object, ascending. Empty if those are 1 to `count`.
  Buffer<Index> numbers;

  [[nodiscard]] const Mask& mask() const { return runs.mask; }
  [[nodiscard]] LabelsView view() const { return {runs.view(), ofRun.view(), numbers.data()}; }
};

/// The voxels of `mask` that are joined, through such voxels, to one of `seeds`, which is part of `mask`.
Mask connectedTo(const Executor& executor, const Mask& seeds, const Mask& mask, Connectivity connectivity);

/// In the order of their first voxels.
Labeling labelComponents(const Executor& executor, const Mask& mask, Connectivity connectivity);

}  // namespace warplens
