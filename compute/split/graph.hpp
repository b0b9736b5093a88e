#pragma once

#include "compute/masks/marks.hpp"
#include "compute/shards/gathering.hpp"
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

inline constexpr const char* memoryAdvice =
    "objects are split on one shard, which has too little memory for this volume; crop it, or use a machine "
    "with more memory";

}  // namespace splitting
}  // namespace warplens
