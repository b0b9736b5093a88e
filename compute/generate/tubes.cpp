#include "compute/generate/tubes.hpp"

#include "compute/backend/loops.hpp"

namespace warplens::generating {
namespace {

void draw(const Executor& executor, const Tube& tube, const Shape& shape, float* values) {
  const Range slices = executor.shards().slabOf(shape).slices;
  DrawTube rule{.tube = tube, .shape = shape, .firstSlice = slices.begin, .values = values};
  for (int axis = 0; axis < 3; ++axis) {
    const Range held = axis == 2 ? slices : Range{0, shape[axis]};
    const auto [least, most] = std::minmax(tube.from[axis], tube.to[axis]);
    const Range around =
        Range{std::llround(least - tube.radius - 1), std::llround(most + tube.radius + 2)}.within(held);
    rule.corner[axis] = around.begin;
    rule.box[axis] = around.size();
  }
  forEach(executor, voxelCount(rule.box), rule);
}

}  // namespace

Buffer<float> drawTubes(const Executor& executor, std::span<const Tube> tubes, const Shape& shape) {
  executor.report("Generating", 0, 2);
  auto values = executor.filled<float>(executor.shards().slabOf(shape).voxels().size());
  for (const Tube& tube : tubes) draw(executor, tube, shape, values.data());
  return values;
}

Volume withNoise(const Executor& executor, const Buffer<float>& values, const Shape& shape, float deviation,
                 std::uint64_t seed) {
  executor.report("Generating", 1, 2);
  const Index first = executor.shards().slabOf(shape).voxels().begin;
  forEach(executor, values.size(), AddNoise{{{seed}, first}, deviation, values.data()});
  return {.shape = shape, .values = Array(values)};
}

}  // namespace warplens::generating
