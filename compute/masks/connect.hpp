#pragma once

#include "compute/backend/primitives.hpp"
#include "compute/masks/mask.hpp"
#include "compute/masks/runs.hpp"

namespace warplens {

/// A mask with its runs numbered.
struct RunIndex {
  Mask mask;
  Buffer<segmenting::Word> starts;
  Buffer<Index> earlier;
  Index count = 0;

  [[nodiscard]] segmenting::Runs view() const {
    return {mask.view(), mask.shape, starts.data(), earlier.data()};
  }
};

/// A Labeling as a rule sees it.
struct LabelsView {
  segmenting::Runs runs;
  WordsView ofRun;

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

/// The connected components of a mask, numbered from 1 in the order of their first voxels. It holds a label
/// for each run, not for each voxel.
struct Labeling {
  RunIndex runs;
  Words ofRun;
  Index count = 0;

  [[nodiscard]] const Mask& mask() const { return runs.mask; }
  [[nodiscard]] LabelsView view() const { return {runs.view(), ofRun.view()}; }
};

/// The voxels of `mask` that are joined, through such voxels, to one of `seeds`, which is part of `mask`.
Mask connectedTo(const Executor& executor, const Mask& seeds, const Mask& mask, Connectivity connectivity);

Labeling labelComponents(const Executor& executor, const Mask& mask, Connectivity connectivity);

}  // namespace warplens
