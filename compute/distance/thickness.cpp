#include "compute/distance/thickness.hpp"

#include "compute/backend/loops.hpp"
#include "compute/distance/ridge_rules.hpp"
#include "compute/distance/squares.hpp"
#include "compute/distance/thickness_rules.hpp"
#include "compute/masks/slabs.hpp"
#include "compute/shards/exchange.hpp"
#include "compute/shards/gathering.hpp"
#include "compute/summary/summary.hpp"

namespace warplens {
namespace distances {
namespace {

/// For balls up to a squared radius of `largest`.
Buffer<Enclosures> listEnclosures(const Executor& executor, const Shape& shape, const Metric& metric,
                                  float largest) {
  Shape offsets{};
  for (int axis = 0; axis < 3; ++axis)
    offsets.at(axis) = metric.stepsWithin(axis, largest, shape.at(axis) - 1) + 1;
  const auto entered = executor.filled<Enclosures>(static_cast<Index>(std::ceil(largest)) + 1);
  forEach(executor, voxelCount(offsets), EnterOffset{metric, offsets, entered.data(), entered.size()},
          stepKinds);

  std::vector<Enclosures> enclosures = executor.download(entered);
  for (std::size_t square = 1; square < enclosures.size(); ++square) {
    for (int kind = 1; kind < stepKinds; ++kind)
      enclosures[square][kind] = std::max(enclosures[square][kind], enclosures[square - 1][kind]);
  }
  return executor.upload(enclosures);
}

Buffer<float> findRidge(const Executor& executor, const Buffer<float>& squares, const Shape& shape,
                        const Metric& metric) {
  // Larger balls are all kept, since few of them lie within a neighbour's.
  constexpr double largestListed = 256 * 256;
  const double largest = std::min(summarize(executor, Array(squares)).max, largestListed);
  const Buffer<Enclosures> enclosures = listEnclosures(executor, shape, metric, static_cast<float>(largest));
  const auto ridge = executor.allocate<float>(squares.size(), MemoryUse::scratch);
  forEach(executor, ridge.size(),
          KeepRidge{squares.data(), shape, enclosures.data(), enclosures.size(), ridge.data()});
  return ridge;
}

struct Octree {
  Buffer<Level> levels;
  /// What the levels point to.
  std::vector<Buffer<std::byte>> memory;

  template <class T>
  T* keep(const Buffer<T>& buffer) {
    memory.push_back(buffer.template as<std::byte>());
    return buffer.data();
  }
};

Octree buildOctree(const Executor& executor, const Buffer<float>& squares, const Shape& shape,
                   const Metric& metric) {
  Octree tree;
  std::vector<Level> levels{{shape, tree.keep(findRidge(executor, squares, shape, metric))}};
  while (levels.size() == 1 || voxelCount(levels.back().shape) > 1) {
    Level level{levels.back().shape};
    for (Index& side : level.shape) side = divideUp(side, 2);
    const Index cells = voxelCount(level.shape);
    level.cells = tree.keep(executor.allocate<Cell>(cells, MemoryUse::scratch));
    if (std::ssize(levels) >= Anchor::lowestLevel)
      level.anchors = tree.keep(executor.allocate<Anchor>(cells, MemoryUse::scratch));
    forEach(executor, cells, JoinEighths{levels.back(), level}, 8);
    levels.push_back(level);
  }
  tree.levels = executor.upload(levels);
  for (int level = Anchor::lowestLevel; level < std::ssize(levels); ++level) {
    forEach(executor, voxelCount(levels[level].shape),
            FindAnchors{metric, tree.levels.data(), level, squares.data()}, 64);
  }
  return tree;
}

void raiseToLargestBalls(const Executor& executor, const Buffer<float>& squares, const Shape& shape,
                         const Metric& metric) {
  const Octree tree = buildOctree(executor, squares, shape, metric);
  FindLargestBalls rule{metric, shape, tree.levels.data(), static_cast<int>(tree.levels.size()) - 1,
                        squares.data()};

  // In shares, to tell of progress and to stop between them.
  constexpr Index share = Index{1} << 22;
  const Index bricks = voxelCount(rule.tiles()) * FindLargestBalls::bricksPerTile;
  for (; rule.firstBrick < bricks; rule.firstBrick += share) {
    executor.report("Fitting balls", rule.firstBrick, bricks);
    forEach(executor, std::min(share, bricks - rule.firstBrick), rule, 64);
    executor.finish();
  }
}

Buffer<float> thicknessOfWhole(const Executor& executor, const Mask& foreground, const Vector3& spacing,
                               const Region& within) {
  const auto metric = Metric::of(foreground.shape, spacing);
  const Buffer<float> map = squaredDepths(executor, foreground, metric, within);
  raiseToLargestBalls(executor, map, foreground.shape, metric);
  takeRoots(executor, map, 2 * metric.edge);
  return map;
}

}  // namespace
}  // namespace distances

Array localThickness(const Executor& executor, const Mask& foreground, const Vector3& spacing,
                     const std::optional<Mask>& within) {
  const Shards& shards = executor.shards();
  const Range slices{0, shards.isFirst() ? foreground.shape[2] : 0};
  auto map = executor.allocate<float>(0);
  runGathered(shards,
              "thickness is measured on one shard, which has too little memory for this volume; crop it, or "
              "use a machine with more memory",
              [&] {
                const Mask whole = fetchBlock(executor, foreground, slices);
                const Region region = within ? Region(fetchBlock(executor, *within, slices)) : std::nullopt;
                if (shards.isFirst())
                  map = distances::thicknessOfWhole(executor.alone(), whole, spacing, region);
              });
  return Array(fetchRange(executor, map, shards.slabOf(foreground.shape).voxels()));
}

}  // namespace warplens
