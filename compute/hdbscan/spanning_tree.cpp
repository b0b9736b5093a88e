#include "compute/hdbscan/spanning_tree.hpp"

#include "compute/hdbscan/spanning_rules.hpp"
#include "compute/neighbors/search.hpp"

namespace warplens::hdbscan {
namespace {

/// Edges are found in no fixed order, so they are sorted by their ends too.
Edges sorted(const Executor& executor, const Edges& edges, Index points) {
  Words lengths{edges.squaredLengths.as<std::byte>(), true};
  Words ends{edges.ends.as<std::byte>(), true};
  sortByKey(executor, ends, lengths, 32 + std::bit_width(static_cast<std::uint32_t>(points)));
  sortByKey(executor, lengths, ends, 63);  // The bits of positive floats are in their order.
  return {lengths.bytes.as<double>(), ends.bytes.as<std::uint64_t>()};
}

/// A round takes about as long as any other, and leaves about a quarter of the components.
Stage nextRound(const Stage& whole, const Stage& last, Index components, Index points) {
  const auto doneAt = [&](Index left) {
    return std::max(last.to, whole.at(1 - std::log(std::max<Index>(left, 1)) / std::log(points)));
  };
  return {whole.name, doneAt(components), doneAt(components / 4)};
}

}  // namespace

Buffer<double> findCoreDistances(const Executor& executor, const Stage& stage, const neighbors::Tree& tree,
                                 int minSamples) {
  const auto cores = executor.allocate<double>(tree.view.count);
  findNearest(executor, stage, tree, std::min(minSamples, tree.view.count),
              [&](const neighbors::NeighborLists& lists) {
                forEach(executor, lists.end - lists.begin,
                        TakeCoreDistance{lists, tree.repeats.data(), minSamples, cores.data()}, lists.k);
              });
  return cores;
}

Edges findSpanningTree(const Executor& executor, const Stage& stage, const neighbors::Tree& tree,
                       const Buffer<double>& cores) {
  const Point count = tree.view.count;
  const auto parents = executor.allocate<Point>(count, MemoryUse::scratch);
  const auto bounds = executor.allocate<double>(count, MemoryUse::scratch);
  const auto choices = executor.allocate<std::uint64_t>(count, MemoryUse::scratch);
  const auto components = executor.allocate<Point>(count);
  const auto nodes = executor.allocate<NodeSummary>(Index{2} * tree.view.firstLeaf());
  const auto nearest = executor.allocate<Neighbor>(count);
  const Round round{tree.view,      cores.data(),  components.data(), nodes.data(),
                    nearest.data(), bounds.data(), choices.data()};
  const Forest<Point> forest{parents.data()};
  const Edges edges{executor.allocate<double>(count - 1), executor.allocate<std::uint64_t>(count - 1)};
  const auto edgeCount = executor.filled<Index>(1);

  forEach(executor, count, PlantPoint{forest});
  Stage ofRound = stage.part(0.0, 0.0);
  for (Index left = count; left > 1; left = count - executor.download(edgeCount).front()) {
    forEach(executor, count, StartRound{round, forest});
    forNodesUpward(executor, tree.view, SummarizeNode{round});
    forEach(executor, count - 1, BoundByNextPoint{round}, tree.view.pairs);
    ofRound = nextRound(stage, ofRound, left, count);
    runSearch(executor, ofRound, tree, 0, count, round);
    forEach(executor, count, ChooseEdge{round});
    forEach(executor, count,
            JoinComponent{round, forest, edgeCount.data(), edges.squaredLengths.data(), edges.ends.data()});
  }
  return sorted(executor, edges, count);
}

}  // namespace warplens::hdbscan
