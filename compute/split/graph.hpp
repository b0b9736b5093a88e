#pragma once

#include "compute/masks/marks.hpp"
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

using segmenting::MarkSet;

/// Runs work of which the first rank does the most, and says what to do if that lacks the memory.
void withRoomForTheWhole(const Executor& executor, const std::function<void()>& work);

}  // namespace splitting
}  // namespace warplens
