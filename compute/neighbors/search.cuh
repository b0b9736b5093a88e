// The GPU side of search.hpp.
#pragma once

#include <cuda/std/chrono>

#include "compute/backend/loops.cuh"
#include "compute/neighbors/search.hpp"
#include "compute/neighbors/shortlist.cuh"

namespace warplens::cuda {

/// A walk may take long, so a launch ends after `turnLength`, and the next takes each walk up where it was.
struct Turn {
  unsigned long long start;
  Index endedWalks;

  /// The first call starts the clock.
  __device__ unsigned long long deadline() {
    const unsigned long long time = now();
    const unsigned long long earlier = atomicCAS(&start, 0, time);
    constexpr auto length = std::chrono::nanoseconds(turnLength).count();
    return (earlier != 0 ? earlier : time) + length;
  }

  __device__ static unsigned long long now() {
    using namespace ::cuda::std::chrono;
    return duration_cast<nanoseconds>(system_clock::now().time_since_epoch()).count();
  }
};

/// The lanes share out the columns, and all get the same sum.
__device__ inline double squaredGapByWarp(const neighbors::TreeView& tree, neighbors::Node a,
                                          neighbors::Node b) {
  double sum = 0;
  for (int pair = static_cast<int>(threadIdx.x) % lanesPerWarp; pair < tree.pairs; pair += lanesPerWarp)
    sum += tree.squaredGapInPair(a, b, pair);
#pragma unroll
  for (int other = 1; other < lanesPerWarp; other *= 2) sum += __shfl_xor_sync(allLanes, sum, other);
  return sum * tree.gapDiscount();
}

/// Few points pass in a leaf, but the whole block waits while one is measured. So they are saved up over
/// several leaves, and then all threads measure theirs side by side.
template <class Finder>
class Backlog {
 public:
  __device__ explicit Backlog(Finder& finder) : finder_(&finder) {}

  [[nodiscard]] __device__ bool wants(neighbors::Node node, const neighbors::Neighbor& nearest) const {
    return finder_->wants(node, nearest);
  }

  __device__ void consider(neighbors::Point other) {
    if (count_ == room) clear();
    saved(count_++) = other;
  }

  /// A finder's reach shrinks fastest at the start, so the wait grows with the leaves that have been visited.
  __device__ void endLeaf() {
    if (++leaves_ < dueAt_) return;
    dueAt_ = leaves_ + min(leaves_ / 8, 64);
    clear();
  }

  __device__ void clear() {
    while (count_ > 0) finder_->consider(saved(--count_));
  }

 private:
  static constexpr int room = 12;

  __device__ static neighbors::Point& saved(int place) {
    __shared__ neighbors::Point points[room][neighbors::sketchLeafSize];
    return points[place][threadIdx.x];
  }

  Finder* finder_;
  int count_ = 0;
  int leaves_ = 0;
  int dueAt_ = 0;
};

template <class Search>
__global__ __launch_bounds__(neighbors::sketchLeafSize,
                             2) void walkTogetherKernel(neighbors::TreeView tree,
                                                        neighbors::SketchView sketch,
                                                        neighbors::Node firstLeaf, neighbors::Walk* walks,
                                                        Turn* turn, const __grid_constant__ Search search) {
  using namespace neighbors;
  const Node own = firstLeaf + blockIdx.x;
  const Point place = tree.firstOf(own) + static_cast<Point>(threadIdx.x);
  const bool hasPoint = place < tree.count;
  const Point point = hasPoint ? place : tree.firstOf(own);
  typename Search::Finder finder(search, point);
  Backlog backlog(finder);
  const LeafScorer scorer(sketch, tree.firstOf(own));
  const auto gapTo = [&](Node node) { return squaredGapByWarp(tree, own, node); };
  bool isWantedHere = false;
  const auto wants = [&](Node node, const Neighbor& nearest) {
    isWantedHere = hasPoint && finder.wants(node, nearest);
    return __syncthreads_or(isWantedHere) != 0;
  };

  Walk walk = walks[blockIdx.x];
  const bool isLeader = threadIdx.x == 0;
  const unsigned long long deadline = isLeader ? turn->deadline() : 0;
  while (__syncthreads_or(isLeader && Turn::now() > deadline) == 0) {
    const Node leaf = walk.nextLeaf(tree, gapTo, wants);
    if (leaf == noNode) break;
    if (__any_sync(allLanes, isWantedHere) != 0) {
      const Shortlist& listed =
          scorer.shortlist(tree.firstOf(leaf), sketch.leastScore(point, finder.reach()));
      if (isWantedHere) settle(tree, point, backlog, leaf, listed);
    }
    backlog.endLeaf();
  }
  backlog.clear();
  if (!isLeader) return;
  walks[blockIdx.x] = walk;
  if (walk.hasEnded()) addToTotal(&turn->endedWalks, 1);
}

template <class Search>
void walkTogether(const Executor& executor, const Stage& stage, const neighbors::TreeView& tree,
                  const neighbors::SketchView& sketch, neighbors::Node firstLeaf, Index leaves,
                  const Search& search) {
  std::vector<neighbors::Walk> starts;
  starts.reserve(leaves);
  for (neighbors::Node leaf = firstLeaf; leaf < firstLeaf + leaves; ++leaf) starts.emplace_back(tree, leaf);
  const auto walks = executor.upload(starts);
  for (Index ended = 0; ended < leaves;) {
    const auto turn = executor.filled<Turn>(1);
    walkTogetherKernel<<<static_cast<unsigned>(leaves), neighbors::sketchLeafSize, 0, executor.stream()>>>(
        tree, sketch, firstLeaf, walks.data(), turn.data(), search);
    checkLaunch();
    ended = executor.download(turn).front().endedWalks;
    stage.report(executor, ended, leaves);
  }
}

}  // namespace warplens::cuda

// Use this inside namespace warplens::cuda.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define WARPLENS_GPU_SEARCH(Search)                                                     \
  WARPLENS_GPU_FOR_EACH(From<neighbors::WalkAlone<Search>>);                            \
  template void walkTogether(const Executor&, const Stage&, const neighbors::TreeView&, \
                             const neighbors::SketchView&, neighbors::Node, Index, const Search&)
// NOLINTEND(bugprone-macro-parentheses)
