#include "compute/split/split.hpp"

#include "compute/masks/label_slabs.hpp"
#include "compute/split/graph.hpp"
#include "compute/split/merge_rules.hpp"

namespace warplens {
namespace splitting {
namespace {

Labeling labelBasins(const Executor& executor, const Basins::Graph& graph, double depth) {
  const Index count = graph.outlets.size() - 1;
  const auto parents = executor.allocate<Basin>(count + 1, MemoryUse::scratch);
  const BasinForest forest{parents.data()};
  forEach(executor, count + 1, OpenOutlets{graph.outlets.data(), depth, forest});

  const auto firstRuns = executor.filled<std::uint64_t>(count + 1, 0xFF);
  const auto marks = MarkSet::unmarked(executor, graph.runs.count);
  forEach(executor, count, FindFirstRuns{forest, graph.firstRunOfBasin.data(), firstRuns.data()});
  forEach(executor, count, MarkFirstRuns{forest, firstRuns.data(), marks.words.data()});
  const Index objects = marks.number(executor);

  const auto ofBasin = executor.allocate<std::uint32_t>(count + 1, MemoryUse::scratch);
  const auto ofRun = executor.allocate<std::uint32_t>(graph.basinOfRun.size());
  forEach(executor, count, LabelBasins{forest, firstRuns.data(), marks.view(), ofBasin.data()});
  forEach(executor, ofRun.size(), LabelRuns{graph.basinOfRun.data(), ofBasin.data(), ofRun.data()});
  return {.runs = graph.runs, .ofRun = {ofRun.as<std::byte>()}, .count = objects};
}

}  // namespace
}  // namespace splitting

Labeling split(const Executor& executor, const Basins& basins, double depth) {
  Labeling whole;
  runGathered(executor.shards(), splitting::memoryAdvice, [&] {
    if (basins.graph) whole = splitting::labelBasins(executor.alone(), *basins.graph, depth);
  });
  return slabsOfFirst(executor, whole, basins.mask);
}

}  // namespace warplens
