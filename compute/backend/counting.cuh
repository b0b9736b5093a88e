// The GPU side of counting.hpp. A .cu file names each rule once, with the macro at the end of this file.
#pragma once

#include "compute/backend/counting.hpp"
#include "compute/backend/launch.cuh"

namespace warplens::cuda {

__device__ inline unsigned* clearedCounters(int words) {
  extern __shared__ unsigned counterWords[];
  for (int word = static_cast<int>(threadIdx.x); word < words; word += static_cast<int>(blockDim.x))
    counterWords[word] = 0;
  __syncthreads();
  return counterWords;
}

/// Calls `count(place)` for this thread's share of every `step`th batch, with `nowhere` too.
template <class Rule, class Count>
__device__ void forEachPlace(const Rule& rule, Index batches, Index step, const Count& count) {
  for (Index batch = threadIndex() * step; batch < batches; batch += threadCount() * step) {
    const Batch<int> places = rule(batch);
#pragma unroll
    for (const int place : places.values) count(place);
  }
}

/// 32-bit counters suffice: no card holds 2^32 rows for each of its resident blocks.
template <class Rule>
__global__ __launch_bounds__(blockSize) void countFewPlaces(Index batches, Rule rule, int places,
                                                            int replicas, Index* totals) {
  static_assert(nowhere == -1, "It has counters too, which is cheaper than a branch.");
  unsigned* const counters = clearedCounters((places + 1) * replicas) + replicas;
  unsigned* const ofLane = counters + (threadIdx.x & (replicas - 1));
  forEachPlace(rule, batches, 1, [&](int place) {
    const int counter = place * replicas;
    atomicAdd(ofLane + counter, 1);
  });
  __syncthreads();

  for (int place = static_cast<int>(threadIdx.x); place < places; place += blockSize) {
    Index sum = 0;
    // Each lane starts at another copy, and so in another bank.
    for (int copy = 0; copy < replicas; ++copy)
      sum += counters[place * replicas + ((copy + place) & (replicas - 1))];
    if (sum != 0) addToTotal(totals + place, sum);
  }
}

template <class Rule>
__global__ __launch_bounds__(blockSize) void sampleTiles(Index batches, Index step, Rule rule,
                                                         unsigned* hits) {
  forEachPlace(rule, batches, step, [&](int place) {
    if (place != nowhere) atomicAdd(&hits[place / placesPerTile], 1);
  });
}

struct TileCache {
  static constexpr int threads = 1024;

  const std::uint8_t* positions;
  const int* tiles;
  int count;
  Index* totals;
  Index places;

  /// A carry can run past the last place, into a byte that has no total.
  __device__ void settle(Index place, int amount) const {
    if (place < places) addToTotal(totals + place, amount);
  }

  [[nodiscard]] __device__ unsigned positionOf(int place) const {
    return __ldg(positions + static_cast<unsigned>(std::max(place, 0)) / placesPerTile);
  }

  /// Counters are bytes, four to a word. One that overflows carries into the next, so the thread that sees it
  /// happen makes both right in the totals.
  __device__ void add(unsigned* words, unsigned place, unsigned position) const {
    if (position == HotTiles::cold) {
      addToTotal(totals + place, 1);
      return;
    }
    const unsigned shift = place % 4 * 8;
    const unsigned before =
        atomicAdd(words + (position * placesPerTile + place % placesPerTile) / 4, 1U << shift);
    const unsigned bytes = before >> shift;
    if ((bytes & 0xFF) != 0xFF) return;
    // A loop that is not unrolled would let the warp go on without this lane, and never take it up again.
    const int overflows = lowestBit(~std::uint64_t{bytes}) / 8;
#pragma unroll
    for (int byte = 0; byte < 4; ++byte) {
      if (byte <= overflows && place % 4 + byte < 4)
        settle(place + byte, (byte < overflows ? 256 : 0) - (byte > 0 ? 1 : 0));
    }
  }
};

/// Atomics on global memory would set the pace, so the busiest tiles are counted in shared memory.
template <class Rule>
__global__ __launch_bounds__(TileCache::threads) void countManyPlaces(Index batches, Rule rule,
                                                                      TileCache cache) {
  unsigned* const words = clearedCounters(cache.count * placesPerTile / 4);
  // If one place has most rows, it is the first that most threads meet, and they do not queue for it.
  int first = nowhere;
  unsigned repeats = 0;
  for (Index batch = threadIndex(); batch < batches; batch += threadCount()) {
    const Batch<int> places = rule(batch);
    const Batch<unsigned> positions = mapBatch(places, [&](int place) { return cache.positionOf(place); });
    if (first == nowhere) {
      first = places[0];
      repeats = 0;
    }
#pragma unroll
    for (int row = 0; row < batchSize; ++row) {
      repeats += places[row] == first ? 1 : 0;
      if (places[row] != first && places[row] != nowhere) cache.add(words, places[row], positions[row]);
    }
  }
  if (first != nowhere) addToTotal(cache.totals + first, repeats);
  __syncthreads();

  static_assert(TileCache::threads == placesPerTile);
  const std::uint8_t* const ofThread = reinterpret_cast<const std::uint8_t*>(words) + threadIdx.x;
  for (Index position = 0; position < cache.count; ++position) {
    if (const int count = ofThread[position * placesPerTile]; count != 0)
      cache.settle(Index{cache.tiles[position]} * placesPerTile + threadIdx.x, count);
  }
}

template <class Rule>
void countThroughCache(const Executor& executor, Index batches, const Rule& rule,
                       const Buffer<Index>& counts) {
  constexpr Index sampled = 8192;
  const auto hits = executor.filled<unsigned>(divideUp(counts.size(), placesPerTile));
  sampleTiles<<<sampled / blockSize, blockSize, 0, executor.stream()>>>(batches, divideUp(batches, sampled),
                                                                        rule, hits.data());
  checkLaunch();
  const Index room = gpu().sharedBytes;
  const HotTiles hot = HotTiles::choose(executor.download(hits), room / placesPerTile);
  const auto positions = executor.upload(hot.positions);
  const auto tiles = executor.upload(hot.tiles);

  const auto kernel = countManyPlaces<Rule>;
  check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, static_cast<int>(room)));
  const Index sharedBytes = tiles.size() * placesPerTile;
  constexpr Index batchesToRepayCache = 8;
  const unsigned blocks =
      residentBlocks(kernel, batches / batchesToRepayCache, sharedBytes, TileCache::threads);
  kernel<<<blocks, TileCache::threads, sharedBytes, executor.stream()>>>(
      batches, rule,
      {positions.data(), tiles.data(), static_cast<int>(tiles.size()), counts.data(), counts.size()});
  checkLaunch();
}

template <class Rule>
void countPlaces(const Executor& executor, Index batches, const Rule& rule, const Buffer<Index>& counts) {
  const Index tableBytes = (counts.size() + 1) * Index{sizeof(unsigned)};
  const int replicas = replicasFor(tableBytes);
  if (replicas == 0) {
    countThroughCache(executor, batches, rule, counts);
    return;
  }
  const Index sharedBytes = replicas * tableBytes;
  const auto kernel = countFewPlaces<Rule>;
  kernel<<<residentBlocks(kernel, batches, sharedBytes), blockSize, sharedBytes, executor.stream()>>>(
      batches, rule, static_cast<int>(counts.size()), replicas, counts.data());
  checkLaunch();
}

}  // namespace warplens::cuda

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define WARPLENS_GPU_COUNT(Rule) \
  template void countPlaces(const Executor&, Index, const Rule&, const Buffer<Index>&)
// NOLINTEND(bugprone-macro-parentheses)
