#pragma once

#include "compute/masks/bit_mask.hpp"

namespace warplens::segmenting {

/// Adds `count` bits of a mask, from bit `first` on, to blank words from bit `target` on. An element is one
/// of the words that are written.
struct CopyBits {
  MaskView from;
  Index first;
  Index count;
  Word* to;
  Index target;

  [[nodiscard]] Index words() const {
    return count == 0 ? 0 : divideUp(target + count, wordBits) - target / wordBits;
  }

  WARPLENS_HD void operator()(Index i) const {
    const Index word = target / wordBits + i;
    const Index offset = word * wordBits - target;
    to[word] |= from.from(first + offset) & lowBits(count - offset) & ~lowBits(-offset);
  }
};

}  // namespace warplens::segmenting
