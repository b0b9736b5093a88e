#pragma once

#include "compute/core/atomic.hpp"
#include "compute/masks/runs.hpp"

namespace warplens::segmenting {

WARPLENS_HD inline void setBit(Word* words, Index bit) {
  const AtomicRef<Word> word(words[bit >> 6]);
  const Word wanted = Word{1} << (bit & (wordBits - 1));
  // Reading first spares the threads a queue for a bit that many of them set.
  if ((word.load(relaxed) & wanted) == 0) word.fetch_or(wanted, relaxed);
}

/// A bit for each item, which numbers the marked ones from 1 in their order.
struct Marks {
  Word* words;
  /// For each word, the marks before it.
  Index* earlier;

  /// Of an item with no mark, it is the number of the last marked one before it.
  [[nodiscard]] WARPLENS_HD Index numberOf(Index marked) const {
    return Runs{.starts = words, .earlier = earlier}.at(marked);
  }
};

struct CountMarks {
  Marks marks;

  WARPLENS_HD void operator()(Index word) const { marks.earlier[word] = countBits(marks.words[word]); }
};

struct ListMarks {
  Marks marks;
  Index* items;

  WARPLENS_HD void operator()(Index word) const {
    Index next = marks.earlier[word];
    for (Word left = marks.words[word]; left != 0; left &= left - 1)
      items[next++] = word * wordBits + lowestBit(left);
  }
};

}  // namespace warplens::segmenting
