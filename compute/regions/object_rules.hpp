#pragma once

#include "compute/core/atomic.hpp"
#include "compute/masks/connect.hpp"

namespace warplens::regions {

struct FlagObjectsAt {
  LabelsView labels;
  const Index* places;
  Index* counts;

  WARPLENS_HD void operator()(Index i) const {
    if (const Index label = labels.at(places[i]); label > 0) addTo(counts[label - 1], 1);
  }
};

struct FlagObjectsIn {
  LabelsView labels;
  const segmenting::Word* mask;
  Index* counts;

  WARPLENS_HD void operator()(Index word) const {
    if (mask[word] == 0) return;
    labels.forEachIn(word, [&](Index label, segmenting::Word bits) {
      if ((bits & mask[word]) != 0) addTo(counts[label - 1], 1);
    });
  }
};

/// A run's length and its middle share a number, the length on top, so that one maximum finds both. It takes
/// the words of the whole volume that overlap a slab, so that runs are cut alike for any number of shards.
struct FindLongestRuns {
  static constexpr int placeBits = 56;

  LabelsView labels;
  Index firstVoxel;
  const std::uint8_t* flags;
  Index* longest;

  WARPLENS_HD void operator()(Index word) const {
    using segmenting::Word;
    const Index first = word * segmenting::wordBits - firstVoxel % segmenting::wordBits;
    const Word starts = segmenting::MaskView{labels.runs.starts, labels.runs.mask.size}.from(first);
    for (Word left = labels.runs.mask.from(first); left != 0;) {
      const Word laterStarts = starts & left & (left - 1);
      const Word bits = left & (laterStarts - 1) & ~laterStarts;
      left &= ~bits;
      const Index length = countBits(bits);
      const Index middle = first + lowestBit(bits) + length / 2;
      if (const Index label = labels.at(middle); flags[label - 1] != 0)
        raiseTo(longest[label - 1], (length << placeBits) + firstVoxel + middle);
    }
  }
};

}  // namespace warplens::regions
