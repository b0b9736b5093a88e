// The loop behind histograms and density plots: it counts rows by the place that a rule gives each.
#pragma once

#include <algorithm>

#include "compute/backend/loops.hpp"
#include "compute/backend/streaming.hpp"
#include "compute/core/atomic.hpp"
#include "compute/core/batch.hpp"

namespace warplens {

/// A large table is cached in tiles of this many places, so a rule does well to keep neighbours in one.
inline constexpr int placesPerTile = 1024;

namespace cuda {

template <class Rule>
void countPlaces(const Executor& executor, Index batches, const Rule& rule, const Buffer<Index>& counts);

/// The tiles that a block is to count in shared memory.
struct HotTiles {
  static constexpr std::uint8_t cold = 255;

  /// For each tile, its position among the hot ones.
  std::vector<std::uint8_t> positions;
  std::vector<int> tiles;

  /// At most `room` of those that a sample hit most.
  static HotTiles choose(const std::vector<unsigned>& hits, Index room);
};

}  // namespace cuda

namespace cpu {

/// One thread's counters of a byte each, which stay in its cache, and overflow into the totals of all.
struct ByteCounts {
  std::uint8_t* bytes;
  Index* totals;

  void add(Index place, Index /*one*/) const {
    if (++bytes[place] == 0) addTo(totals[place], 256);
  }
};

/// Calls `work(begin, end, counts)` for chunks of [0, count), and adds what those count to `totals`.
void countChunks(const Executor& executor, Index count, const Buffer<Index>& totals,
                 const std::function<void(Index, Index, ByteCounts)>& work);

template <class Rule>
struct CountBatch {
  Rule rule;

  void operator()(Index batch, const auto& counts) const {
    for (const int place : rule(batch).values) {
      if (place != nowhere) counts.add(place, 1);
    }
  }
};

template <class Rule>
void countPlaces(const Executor& executor, Index batches, const Rule& rule, const Buffer<Index>& counts) {
  const auto work = [&](Index begin, Index end, auto mine) {
    runChunk(CountBatch<Rule>{rule}, begin, end, mine);
  };
  constexpr Index fewPlaces = 1 << 15;
  if (counts.size() <= fewPlaces) {
    std::ranges::transform(tallyChunks(executor, batches, counts.size(), work),
                           std::span(counts.data(), counts.size()), counts.data(), std::plus{});
  } else {
    countChunks(executor, batches, counts, work);
  }
}

}  // namespace cpu

/// How many rows of all shards are in each of `places`. `rule(batch)` gives a Batch<int> of places, with
/// `nowhere` past the last row. It has `rowInputs`; see streaming.hpp.
template <class Rule>
Buffer<Index> countPlaces(const Executor& executor, Index rows, int places, const Rule& rule) {
  executor.checkStop();
  auto counts = executor.filled<Index>(places);
  inChunksIfSpilled(executor, rows, rule, [&](const Executor& lane, Index chunkRows, const Rule& narrowed) {
    if (chunkRows == 0) return;
    withUsualCase(narrowed, [&](const auto& chosen) {
      if (lane.onGpu()) return cuda::countPlaces(lane, batchesOf(chunkRows), chosen, counts);
      cpu::countPlaces(lane, batchesOf(chunkRows), chosen, counts);
    });
  });
  sumOverShards(executor, counts);
  return counts;
}

}  // namespace warplens
