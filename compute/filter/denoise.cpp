#include "compute/backend/loops.hpp"
#include "compute/filter/denoise_rules.hpp"
#include "compute/filter/filter.hpp"
#include "compute/masks/slabs.hpp"
#include "compute/shards/merge_each.hpp"

namespace warplens {
namespace {

/// Reorders what is given for each axis, so that the volume's axes of one voxel come last. The memory stays
/// the same.
template <class T>
std::array<T, 3> squeezed(std::array<T, 3> ofAxes, Shape shape) {
  for (const int axis : {0, 1, 0}) {
    if (shape.at(axis) > 1) continue;
    std::swap(shape.at(axis), shape.at(axis + 1));
    std::swap(ofAxes.at(axis), ofAxes.at(axis + 1));
  }
  return ofAxes;
}

Box squeezed(const Box& box, const Shape& shape) {
  return {squeezed(box.first, shape), squeezed(box.shape, shape)};
}

Shape radiiOfPatch(const Shape& shape) {
  return shape[2] > 1 ? Shape{1, 1, 1} : Shape{2, 2, 0};
}

/// In stored numbers.
struct NoiseEstimate {
  double deviation = 0;
  /// Of a typical voxel.
  double level = 0;
};

NoiseEstimate estimateNoise(const Executor& executor, const filtering::BlockView& block, const Shape& shape) {
  constexpr Index patches = 8192;
  const auto roughness = executor.filled<double>(patches);
  const auto levels = executor.filled<double>(patches);
  forEach(executor, patches,
          filtering::SampleRoughness{block, shape, radiiOfPatch(shape), roughness.data(), levels.data()}, 64);
  const std::vector<double> all = fillFromHolders(executor.shards(), executor.download(roughness));
  std::vector<double> rough;
  std::ranges::copy_if(all, std::back_inserter(rough), [](double gap) { return std::isfinite(gap); });
  if (std::ssize(rough) < patches / 50) return {};
  // The smoother patches hold no edge. Of normal noise, the lower quartile is within 2% of the deviation.
  const auto quartile = rough.begin() + std::ssize(rough) / 4;
  std::ranges::nth_element(rough, quartile);
  const Index patch = std::ranges::find(all, *quartile) - all.begin();
  return {*quartile, fillFromHolders(executor.shards(), executor.download(levels)).at(patch)};
}

/// To the 80 or so voxels that are nearest in the world.
std::vector<Shape> searchWindow(const Shape& shape, const Vector3& spacing) {
  constexpr Index wanted = 80;
  constexpr Index reach = 5;
  const Index depth = shape[2] > 1 ? reach : 0;
  const Box box{{-reach, -reach, -depth}, {2 * reach + 1, 2 * reach + 1, 2 * depth + 1}};
  std::vector<Shape> steps;
  for (Index i = 0; i < voxelCount(box.shape); ++i) {
    if (box.at(i) != Shape{}) steps.push_back(box.at(i));
  }
  const auto lengthOf = [&](const Shape& step) {
    const auto [x, y, z] = toVector(step);
    return std::hypot(x * spacing[0], y * spacing[1], z * spacing[2]);
  };
  std::vector<Shape> nearest = steps;
  std::ranges::nth_element(nearest, nearest.begin() + wanted - 1, {}, lengthOf);
  std::erase_if(steps,
                [&](const Shape& step) { return lengthOf(step) > 1.01 * lengthOf(nearest[wanted - 1]); });
  return steps;
}

struct PatchSearch {
  std::vector<Shape> steps;
  /// It is how far the patches at those steps reach along each axis.
  Shape margins{};

  PatchSearch(const Shape& shape, const Vector3& spacing) : steps(searchWindow(shape, spacing)) {
    for (int axis = 0; axis < 3; ++axis) {
      const Shape farthest = std::ranges::max(steps, {}, [axis](const Shape& step) { return step.at(axis); });
      margins.at(axis) = farthest.at(axis) + radiiOfPatch(shape).at(axis);
    }
  }
};

/// `values` and `out` are of the block's own voxels.
template <int Axes, int Lanes>
void takeMeans(const Executor& executor, const filtering::BlockView& block, const ArrayView& values,
               const PatchSearch& search, NoiseEstimate noise, double strength, ArrayWriter out) {
  constexpr Index slabVoxels = Index{1} << 24;
  if (values.size == 0) return;
  const Shape& shape = block.own.shape;
  const std::vector<Shape>& steps = search.steps;
  const Index strips = divideUp(shape[0], Lanes);
  const Index slices = std::min(divideUp(slabVoxels, strips * Lanes * shape[1]), shape[2]);
  Box box{.shape = {strips * Lanes, shape[1], slices}};
  for (int axis = 0; axis < 3; ++axis) {
    box.first.at(axis) = -search.margins.at(axis);
    box.shape.at(axis) += 2 * search.margins.at(axis);
  }
  std::vector<Index> places(steps.size());
  std::ranges::transform(steps, places.begin(),
                         [&](const Shape& step) { return box.placeOf(step) - box.placeOf({}); });
  const auto offsets = executor.upload(places);
  const auto scores = executor.allocate<float>(voxelCount(box.shape));
  const auto falloff = static_cast<float>(1 / (6 * strength * strength));

  for (Index z = 0; z < shape[2]; z += slices, box.first[2] += slices) {
    executor.report("Removing noise", z, shape[2]);
    const filtering::Slab slab{box, scores.data()};
    forEach(executor, scores.size(), filtering::FillSlab{block, noise.level, noise.deviation, slab});
    const Index calls = std::min(slices, shape[2] - z) * shape[1] * strips;
    const filtering::NonLocalMeans<Axes, Lanes> rule{
        values,          shape,   slab, z * shape[1], offsets.data(), static_cast<int>(offsets.size()),
        noise.deviation, falloff, out};
    if constexpr (Lanes == 1) {
      forEach(executor, calls, rule, offsets.size() * 27);
    } else {
      cpu::forChunks(executor, calls, cpu::chunkSize / Lanes,
                     [&](Index begin, Index end) { cpu::runChunk(rule, begin, end); });
    }
  }
}

}  // namespace

Volume denoise(const Executor& executor, const Volume& volume, double strength) {
  const Shape& shape = volume.shape;
  const Shape compact = squeezed(shape, shape);
  const PatchSearch search(compact, squeezed(volume.geometry.spacing, shape));
  // Squeezing may have made any axis of z, so the halo is the widest margin.
  const Slab halo = Slab::of(shape, slicesWithHalo(executor, shape, std::ranges::max(search.margins)));
  const Array fetched = fetchBlock(executor, volume, halo.slices).values;
  const filtering::BlockView block{fetched.view(), squeezed(halo.box(), shape),
                                   squeezed(executor.shards().slabOf(shape).box(), shape)};
  const NoiseEstimate noise = estimateNoise(executor, block, compact);
  if (noise.deviation == 0) return volume;
  constexpr int lanesOfCpu = 64;
  const auto ofSlice = executor.onGpu() ? takeMeans<2, 1> : takeMeans<2, lanesOfCpu>;
  const auto ofStack = executor.onGpu() ? takeMeans<3, 1> : takeMeans<3, lanesOfCpu>;
  const Array& values = volume.values;
  return volume.withValues(
      executor.makeArray(values.type(), values.size(), values.rescale(), [&](ArrayWriter out) {
        (compact[2] > 1 ? ofStack : ofSlice)(executor, block, values.view(), search, noise, strength, out);
      }));
}

}  // namespace warplens
