// The one search behind nearest neighbours and the spanning tree. walk.hpp says what a `Search` is.
#pragma once

#include <array>
#include <atomic>
#include <span>

#include "compute/neighbors/simd/shortlist.hpp"
#include "compute/neighbors/tree.hpp"
#include "compute/neighbors/walk.hpp"

namespace warplens::cuda {

/// A .cu file compiles this with WARPLENS_GPU_SEARCH.
template <class Search>
void walkTogether(const Executor& executor, const Stage& stage, const neighbors::TreeView& tree,
                  const neighbors::SketchView& sketch, neighbors::Node firstLeaf, Index leaves,
                  const Search& search);

}  // namespace warplens::cuda

namespace warplens::neighbors {

/// Has those of a leaf's finders that want another leaf settle their shortlists of it.
template <class Finder>
WARPLENS_VECTORIZED void visitLeaf(const TreeView& tree, const SketchView& sketch, Point first,
                                   std::span<Finder> finders, Node leaf) {
  Seekers seekers;
  int count = 0;
  const auto flush = [&] {
    const auto lists = findShortlists(sketch, seekers, tree.firstOf(leaf));
    for (int i = 0; i < count; ++i)
      settle(tree, seekers.points[i], finders[seekers.points[i] - first], leaf, lists[i]);
    count = 0;
  };
  for (Point point = first; point < first + std::ssize(finders); ++point) {
    const Finder& finder = finders[point - first];
    if (!finder.wants(leaf, {tree.squaredGap(point, leaf), tree.firstOf(leaf)})) continue;
    seekers.points[count] = point;
    seekers.leastScores[count] = sketch.leastScore(point, finder.reach());
    if (++count == Seekers::size) flush();
  }
  if (count > 0) flush();
}

/// With many columns, a leaf's points walk together, so that each leaf that they visit is read once for all.
template <class Search>
void walkLeafOnHost(const Executor& executor, const TreeView& tree, const SketchView& sketch, Node own,
                    const Search& search) {
  using Finder = Search::Finder;
  std::vector<Finder> finders;
  for (Point point = tree.firstOf(own); point < tree.endOf(own); ++point) finders.emplace_back(search, point);
  const auto gapTo = [&](Node node) {
    double sum = 0;
    for (int pair = 0; pair < tree.pairs; ++pair) sum += tree.squaredGapInPair(own, node, pair);
    return sum * tree.gapDiscount();
  };
  const auto wants = [&](Node node, const Neighbor& nearest) {
    return std::ranges::any_of(finders, [&](const Finder& finder) { return finder.wants(node, nearest); });
  };
  Walk walk(tree, own);
  for (Node leaf = walk.nextLeaf(tree, gapTo, wants); leaf != noNode && !executor.stopRequested();
       leaf = walk.nextLeaf(tree, gapTo, wants))
    visitLeaf(tree, sketch, tree.firstOf(own), std::span(finders), leaf);
}

/// Runs the finders of the points from `begin` to `end`, which must be those of whole leaves.
template <class Search>
void runSearch(const Executor& executor, const Stage& stage, const Tree& tree, Point begin, Point end,
               const Search& search) {
  if (!tree.sketch) return Pacer().forEach(executor, stage, begin, end, WalkAlone<Search>{tree.view, search});
  const SketchView& sketch = tree.sketch->view;
  const Node firstLeaf = tree.view.leafOf(begin);
  const Index leaves = divideUp(end - begin, sketchLeafSize);
  if (executor.onGpu())
    return cuda::walkTogether(executor, stage, tree.view, sketch, firstLeaf, leaves, search);
  std::atomic<Index> done = 0;
  cpu::forChunks(executor, leaves, 1, [&](Index leaf, Index /*end*/) {
    walkLeafOnHost(executor, tree.view, sketch, static_cast<Node>(firstLeaf + leaf), search);
    stage.report(executor, ++done, leaves);
  });
}

}  // namespace warplens::neighbors
