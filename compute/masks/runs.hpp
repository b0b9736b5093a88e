// Runs: the unbroken stretches of a mask along x.
#pragma once

#include "compute/masks/bit_mask.hpp"

namespace warplens::segmenting {

/// Runs are numbered from 1 in memory order, by counting starts, so no voxel stores a label.
struct Runs {
  MaskView mask;
  Shape shape{};
  Word* starts = nullptr;
  /// For each word, the runs that start before it.
  Index* earlier = nullptr;

  /// The run of a voxel of the mask.
  [[nodiscard]] WARPLENS_HD Index at(Index voxel) const {
    const Index word = voxel >> 6;
    return earlier[word] + countBits(starts[word] << (wordBits - 1 - (voxel & (wordBits - 1))));
  }

  /// Calls `visit(run, bits)` for the part of each run that lies in a word.
  template <class Visit>
  WARPLENS_HD void forEachIn(Index word, const Visit& visit) const {
    Index run = earlier[word];
    Word startsLeft = starts[word];
    for (Word left = mask.words[word]; left != 0; ++run, startsLeft &= startsLeft - 1) {
      const Word beforeNextStart = (startsLeft - 1) & ~startsLeft;
      if ((left & beforeNextStart) != 0) visit(run, left & beforeNextStart);
      left &= ~beforeNextStart;
    }
  }
};

}  // namespace warplens::segmenting
