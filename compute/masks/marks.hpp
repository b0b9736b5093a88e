#pragma once

#include "compute/backend/loops.hpp"
#include "compute/backend/primitives.hpp"
#include "compute/masks/mark_rules.hpp"

namespace warplens::segmenting {

/// It holds Marks on one rank. None of its functions is collective.
struct MarkSet {
  Buffer<Word> words;
  Buffer<Index> earlier;

  static MarkSet of(const Executor& executor, const Buffer<Word>& words) {
    return {words, executor.allocate<Index>(words.size())};
  }

  static MarkSet unmarked(const Executor& executor, Index items) {
    return of(executor, executor.filled<Word>(divideUp(items, wordBits)));
  }

  [[nodiscard]] Marks view() const { return {words.data(), earlier.data()}; }

  /// Numbers the marked items, and gives how many there are.
  [[nodiscard]] Index number(const Executor& executor) const {
    forEach(executor, words.size(), CountMarks{view()});
    return exclusiveSum(executor, earlier);
  }

  /// Numbers the marked items, and gives them in that order.
  [[nodiscard]] Buffer<Index> list(const Executor& executor) const {
    auto items = executor.allocate<Index>(number(executor));
    forEach(executor, words.size(), ListMarks{view(), items.data()});
    return items;
  }
};

}  // namespace warplens::segmenting
