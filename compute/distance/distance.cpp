#include "compute/distance/distance.hpp"

#include "base/error.hpp"
#include "compute/backend/loops.hpp"
#include "compute/backend/primitives.hpp"
#include "compute/distance/distance_rules.hpp"
#include "compute/distance/squares.hpp"
#include "compute/shards/line_passes.hpp"

namespace warplens {
namespace distances {
namespace {

/// Landmarks are found from coarse to fine, so that a line costs about the same however far its sources are.
void measureLines(const Executor& executor, const Shape& shape, int axis, const Metric& metric,
                  const float* from, float* to) {
  constexpr int finestShift = 6;
  constexpr int shiftPerLevel = 4;
  const Index length = shape.at(axis);
  const Index count = voxelCount(shape) / length;
  Lines lines{from, axis == 1 ? shape[0] : shape[0] * shape[1], static_cast<int>(length),
              metric.weights.at(axis)};

  int shift = finestShift;
  while (length > Index{1} << (shift + shiftPerLevel)) shift += shiftPerLevel;
  Buffer<int> sources;  // Holds the landmarks that `lines` points to.
  for (; shift >= finestShift; shift -= shiftPerLevel) {
    const Index perLine = divideUp(length, Index{1} << shift);
    const auto finerSources = executor.allocate<int>(count * perLine, MemoryUse::scratch);
    const Landmarks finer{finerSources.data(), shift, static_cast<int>(perLine)};
    forEach(executor, finerSources.size(), FindLandmarks{lines, finer}, 64);
    lines.landmarks = finer;
    sources = finerSources;
  }
  forEach(executor, count * batchesOf(length), MeasureLines{lines, to}, 16);
}

}  // namespace

Buffer<float> squaresTo(const Executor& executor, const Mask& sites, const Metric& metric) {
  const Shape& shape = sites.shape;
  const auto report = [&](int axis) { executor.report("Measuring distances", axis, 3); };
  const Shape own = executor.shards().slabOf(shape).shape;
  const auto room = [&](MemoryUse use) {
    return executor.allocate<float>(voxelCount(own), use).as<std::byte>();
  };
  PassedSlab squares{shape, ScalarType::float32, room(MemoryUse::data), room(MemoryUse::scratch)};
  // Each pass swaps them, and the last must not end in scratch memory.
  if ((shape[1] > 1) != (shape[2] > 1)) std::swap(squares.values, squares.spare);

  report(0);
  forEach(executor, batchesOf(voxelCount(own)),
          MeasureRows{sites.view(), own, metric, squares.values.as<float>().data()}, batchSize);
  for (int axis = 1; axis < 3; ++axis) {
    if (shape.at(axis) == 1) continue;
    report(axis);
    squares.passAlong(
        executor, axis, shape.at(axis), [&](const ArrayView& from, void* to, const Shape& block) {
          measureLines(executor, block, axis, metric, from.typed<float>(), static_cast<float*>(to));
        });
  }
  return squares.values.as<float>();
}

Buffer<float> squaredDepths(const Executor& executor, const Mask& foreground, const Metric& metric,
                            const std::optional<Mask>& within) {
  const Index voxels = executor.shards().slabOf(foreground.shape).voxels().size();
  const Mask background = within ? without(executor, *within, foreground) : inverse(executor, foreground);
  if (countOnes(executor, background.words) == 0) {
    if (within && countOnes(executor, within->words) == 0) return executor.filled<float>(voxels);
    throw Error("the mask has no background to measure a distance to");
  }
  const Buffer<float> squares = squaresTo(executor, background, metric);
  if (within)
    forEach(executor, batchesOf(voxels), ClearOutside{within->words.data(), voxels, squares.data()});
  return squares;
}

void takeRoots(const Executor& executor, const Buffer<float>& squares, double factor) {
  forEach(executor, batchesOf(squares.size()),
          TakeRoots{static_cast<float>(factor), squares.size(), squares.data()});
}

}  // namespace distances

Array distanceMap(const Executor& executor, const Mask& foreground, const Vector3& spacing,
                  const std::optional<Mask>& within) {
  const auto metric = distances::Metric::of(foreground.shape, spacing);
  const Buffer<float> map = distances::squaredDepths(executor, foreground, metric, within);
  distances::takeRoots(executor, map, metric.edge);
  return Array(map);
}

}  // namespace warplens
