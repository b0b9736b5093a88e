#include "compute/distance/thickness.hpp"

#include "compute/backend/loops.hpp"
#include "compute/distance/ridge_rules.hpp"
#include "compute/distance/squares.hpp"
#include "compute/distance/thickness_rules.hpp"
#include "compute/summary/summary.hpp"

namespace warplens {
namespace distances {
namespace {

/// For balls up to a squared radius of `largest`.
Buffer<Enclosures> listEnclosures(const Executor& executor, const Shape& shape, const Metric& metric,
                                  float largest) {
  Shape offsets{};
  for (int axis = 0; axis < 3; ++axis) offsets.at(axis) = metric.stepsWithin(axis, largest, shape.at(axis) - 1) + 1;
  const auto entered = executor.filled<Enclosures>(static_cast<Index>(std::ceil(largest)) + 1);
  forEach(executor, voxelCount(offsets), EnterOffset{metric, offsets, entered.data(), entered.size()}, stepKinds);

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
  std::vector<Level> levels;
  std::vector<Buffer<Cell>> cells;
};

Octree buildOctree(const Executor& executor, const Buffer<float>& ridge, Shape shape) {
  Octree tree{.levels = {{.voxels = ridge.data(), .shape = shape}}};
  while (tree.cells.empty() || voxelCount(shape) > 1) {
    for (Index& side : shape) side = divideUp(side, 2);
    const auto cells = executor.allocate<Cell>(voxelCount(shape), MemoryUse::scratch);
    forEach(executor, cells.size(), JoinEighths{tree.levels.back(), shape, cells.data()}, 8);
    tree.levels.push_back({.cells = cells.data(), .shape = shape});
    tree.cells.push_back(cells);
  }
  return tree;
}

void raiseToLargestBalls(const Executor& executor, const Buffer<float>& squares, const Shape& shape,
                         const Metric& metric) {
  const Buffer<float> ridge = findRidge(executor, squares, shape, metric);
  const Octree tree = buildOctree(executor, ridge, shape);
  const Buffer<Level> levels = executor.upload(tree.levels);
  FindLargestBalls rule{metric, levels.data(), static_cast<int>(tree.cells.size()),
                        FindLargestBalls::tilesOf(shape), squares.data()};

  // In shares, to tell of progress and to stop between them.
  constexpr Index share = Index{1} << 22;
  const Index bricks = voxelCount(rule.tiles) * FindLargestBalls::bricksPerTile;
  for (; rule.first < bricks; rule.first += share) {
    executor.report("Fitting balls", rule.first, bricks);
    forEach(executor, std::min(share, bricks - rule.first), rule, 64);
    executor.finish();
  }
}

}  // namespace
}  // namespace distances

Array localThickness(const Executor& executor, const Mask& foreground, const Vector3& spacing,
                     const std::optional<Mask>& within) {
  const auto metric = distances::Metric::of(foreground.shape, spacing);
  const Buffer<float> map = distances::squaredDepths(executor, foreground, metric, within);
  distances::raiseToLargestBalls(executor, map, foreground.shape, metric);
  distances::takeRoots(executor, map, 2 * metric.edge);
  return Array(map);
}

}  // namespace warplens
