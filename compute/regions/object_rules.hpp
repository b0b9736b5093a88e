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

/// A run's length and its middle share a number, the length on top, so that one maximum finds both.
struct FindLongestRuns {
  static constexpr int placeBits = 56;

  LabelsView labels;
  const std::uint8_t* flags;
  Index* longest;

  WARPLENS_HD void operator()(Index word) const {
    labels.forEachIn(word, [&](Index label, segmenting::Word bits) {
      const Index length = countBits(bits);
      const Index middle = word * segmenting::wordBits + lowestBit(bits) + length / 2;
      if (flags[label - 1] != 0) raiseTo(longest[label - 1], (length << placeBits) + middle);
    });
  }
};

}  // namespace warplens::regions
