#include <format>
#include <utility>

#include "base/error.hpp"
#include "compute/distance/squares.hpp"
#include "compute/masks/slabs.hpp"
#include "compute/split/graph.hpp"

namespace warplens {
namespace splitting {
namespace {

struct Relief {
  /// For each voxel. Heights are in shortest edges.
  Buffer<float> heights;
  Buffer<Basin> basins;
  /// For each basin.
  Buffer<Peak> peaks;
};

Relief climbToPeaks(const Executor& executor, const Labeling& components, const Vector3& spacing) {
  const Mask& mask = components.mask();
  const auto metric = distances::Metric::of(mask.shape, spacing);
  const Buffer<float> heights = distances::squaresTo(executor, inverse(executor, mask), metric);
  distances::takeRoots(executor, heights, 1);

  executor.report("Finding peaks", 0, 1);
  const auto basins = executor.allocate<Basin>(heights.size(), MemoryUse::scratch);
  const auto marks = MarkSet::unmarked(executor, heights.size());
  ChooseSteps choose{heights.data(), components.view(), {}, basins.data(), marks.words.data()};
  for (int neighbour = 0; neighbour < 27; ++neighbour)
    choose.inverseLengths.at(neighbour) = 1 / std::sqrt(metric.squared(neighbourOffset(neighbour)));
  forEach(executor, basins.size(), choose);

  const Index count = marks.number(executor);
  if (std::cmp_greater_equal(count, firstStep))
    throw Error(std::format("the mask has {} peaks, which is too many to split", count));
  const auto peaks = executor.filled<Peak>(count + 1);
  forEach(executor, marks.words.size(),
          NumberPeaks{marks.view(), heights.data(), components.view(), basins.data(), peaks.data()});
  forEach(executor, basins.size(), Climb{mask.shape, basins.data()});
  return {heights, basins, peaks};
}

Buffer<Outlet> findOutlets(const Executor& executor, const Relief& relief, const Labeling& components) {
  const Mask& mask = components.mask();
  const Index count = relief.peaks.size();
  const auto outlets = executor.allocate<Outlet>(count);
  const auto parents = executor.allocate<Basin>(count, MemoryUse::scratch);
  const auto ranges = executor.allocate<Range>(count, MemoryUse::scratch);
  const auto saddles = executor.allocate<Saddle>(count, MemoryUse::scratch);
  const auto frontier = executor.allocate<std::uint8_t>(mask.words.bytes(), MemoryUse::scratch);
  executor.queueCopy(frontier.data(), mask.words.data(), frontier.size());
  const BasinForest forest{parents.data()};
  forEach(executor, count, PlantBasins{forest, outlets.data()});

  // The highest saddle of all always joins two ranges, and in the end each component is one.
  const Index joins = count - 1 - components.count;
  for (Index joined = 0; joined < joins;) {
    executor.report("Finding necks", joined, joins);
    forEach(executor, count, FindRanges{forest, relief.peaks.data(), ranges.data(), saddles.data()});
    forEach(executor, frontier.size(),
            FindSaddles{mask.shape, relief.heights.data(), relief.basins.data(), ranges.data(),
                        saddles.data(), frontier.data()},
            batchSize);
    joined += reduce(executor, count, JoinRanges{saddles.data(), relief.peaks.data(), forest, outlets.data()})
                  .joined;
  }
  return outlets;
}

Basins::Graph graphOf(const Executor& executor, const Mask& mask, const Vector3& spacing,
                      Connectivity connectivity) {
  const Labeling components = labelComponents(executor, mask, connectivity);
  Relief relief = climbToPeaks(executor, components, spacing);
  Basins::Graph graph{.outlets = findOutlets(executor, relief, components)};
  relief.heights = {};

  const Buffer<Basin>& basins = relief.basins;
  const auto starts = MarkSet::unmarked(executor, basins.size());
  forEach(executor, starts.words.bytes(),
          BreakRuns{components.runs.starts.data(), basins.data(), basins.size(), starts.words.data()});
  graph.runs = {mask, components.runs.slab, starts.words, starts.earlier, starts.number(executor)};
  graph.basinOfRun = executor.allocate<Basin>(graph.runs.count + 1);
  graph.firstRunOfBasin = executor.filled<std::uint64_t>(relief.peaks.size(), 0xFF);
  forEach(executor, starts.words.size(),
          ListRuns{starts.view(), basins.data(), graph.basinOfRun.data(), graph.firstRunOfBasin.data()});
  return graph;
}

}  // namespace
}  // namespace splitting

Basins findBasins(const Executor& executor, const Mask& mask, const Vector3& spacing,
                  Connectivity connectivity) {
  const bool isFirst = executor.shards().isFirst();
  Basins basins{mask};
  runGathered(executor.shards(), splitting::memoryAdvice, [&] {
    const Mask whole = fetchBlock(executor, mask, {0, isFirst ? mask.shape[2] : 0});
    if (!isFirst) return;
    basins.graph = std::make_shared<const Basins::Graph>(
        splitting::graphOf(executor.alone(), whole, spacing, connectivity));
  });
  return basins;
}

}  // namespace warplens
