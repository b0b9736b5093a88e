#pragma once

#include "compute/backend/loops.hpp"
#include "compute/split/saddle_rules.hpp"
#include "compute/split/split.hpp"

namespace warplens {

/// Runs and basins count from 1, so each buffer starts with an element that stands for the background.
struct Basins::Graph {
  RunIndex runs;
  Buffer<splitting::Basin> basinOfRun;
  Buffer<std::uint64_t> firstRunOfBasin;
  Buffer<splitting::Outlet> outlets;
};

namespace splitting {

struct MarkSet {
  Buffer<Word> words;
  Buffer<Index> earlier;

  static MarkSet unmarked(const Executor& executor, Index items) {
    const Index words = divideUp(items, wordBits);
    return {executor.filled<Word>(words), executor.allocate<Index>(words)};
  }

  [[nodiscard]] Marks view() const { return {words.data(), earlier.data()}; }

  /// Gives how many there are.
  [[nodiscard]] Index number(const Executor& executor) const {
    forEach(executor, words.size(), CountMarks{view()});
    return exclusiveSum(executor, earlier);
  }
};

}  // namespace splitting
}  // namespace warplens
