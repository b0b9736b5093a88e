#include "compute/backend/loops.hpp"
#include "compute/filter/blur_rules.hpp"
#include "compute/filter/filter.hpp"
#include "compute/filter/median_rules.hpp"
#include "compute/masks/slabs.hpp"

namespace warplens {
namespace {

template <class Key, int Radius>
void takeMedians(const Executor& executor, const Volume& volume, ArrayWriter out) {
  const filtering::MedianOfPair<Key, Radius> rule{volume.shape, volume.values.view(), out.data};
  forEach(executor, voxelCount(rule.pairs()), rule, 2 * rule.side * rule.faceSize);
}

Array mediansOf(const Executor& executor, const Volume& block, int radius) {
  const Array& values = block.values;
  const bool wide = sizeOf(values.type()) == 8;
  const auto narrow = radius == 1 ? takeMedians<std::uint32_t, 1> : takeMedians<std::uint32_t, 2>;
  const auto broad = radius == 1 ? takeMedians<std::uint64_t, 1> : takeMedians<std::uint64_t, 2>;
  return executor.makeArray(values.type(), values.size(), values.rescale(),
                            [&](ArrayWriter out) { (wide ? broad : narrow)(executor, block, out); });
}

int reachOfGaussian(double sigma) {
  return static_cast<int>(std::lround(4 * sigma));
}

template <class Real>
struct GaussianKernel {
  /// From the middle outward.
  Buffer<Real> weights;
  Real total = 0;

  GaussianKernel(const Executor& executor, double sigma) {
    std::vector<Real> half{1};
    const int radius = reachOfGaussian(sigma);
    for (int step = 1; step <= radius; ++step)
      half.push_back(static_cast<Real>(std::exp(-0.5 * step * step / (sigma * sigma))));
    for (int step = -radius; step <= radius; ++step) total += half[std::abs(step)];
    weights = executor.upload(half);
  }
};

/// A few slices at a time, so that the floats in between take bounded room. Since z goes first, and reads the
/// input itself, those need not overlap, and the halo is never blurred.
template <class Real>
void blur(const Executor& executor, const Volume& volume, const Vector3& sigmas, ArrayWriter out) {
  constexpr Index slabVoxels = Index{1} << 25;
  const Range halo = slicesWithHalo(executor, volume.shape, reachOfGaussian(sigmas[2]));
  const Volume block = fetchBlock(executor, volume, halo);
  const Slab own = executor.shards().slabOf(volume.shape);
  const auto [width, height, depth] = own.shape;
  const Index plane = width * height;
  Index step = divideUp(slabVoxels, plane);
  step = std::min(step > batchSize ? step - step % batchSize : step, depth);
  const std::array slabs{executor.allocate<Real>(step * plane), executor.allocate<Real>(step * plane)};
  const auto into = [&](int slab) { return ArrayWriter{slabs.at(slab).data(), scalarTypeOf<Real>()}; };
  const std::array<GaussianKernel<Real>, 3> kernels{
      {{executor, sigmas[0]}, {executor, sigmas[1]}, {executor, sigmas[2]}}};
  const auto pass = [&](int axis, const ArrayView& from, filtering::Lines lines, ArrayWriter to,
                        Index toStart) {
    const auto& [weights, total] = kernels.at(axis);
    const filtering::Blur<Real> rule{
        from, lines, axis == 0, weights.data(), static_cast<int>(weights.size()) - 1, {total}, to, toStart};
    forEach(executor, voxelCount(rule.calls()), rule, batchSize * weights.size());
  };

  for (Index first = 0; first < depth; first += step) {
    executor.report("Smoothing", first, depth);
    const Index slices = std::min(step, depth - first);
    pass(2, block.values.view(), {plane, halo.size(), 1, own.slices.begin - halo.begin + first, slices},
         into(0), 0);
    pass(1, Array(slabs[0]).view(), {width, height, slices, 0, height}, into(1), 0);
    pass(0, Array(slabs[1]).view(), {width, height * slices, 1, 0, height * slices}, out, first * plane);
  }
}

}  // namespace

Volume medianFilter(const Executor& executor, const Volume& volume, int radius) {
  executor.report("Taking medians", 0, 1);
  const Range halo = slicesWithHalo(executor, volume.shape, radius);
  const Array medians = mediansOf(executor, fetchBlock(executor, volume, halo), radius);
  return volume.withValues(slabOfBlock(executor, medians, halo, volume.shape));
}

Volume gaussianFilter(const Executor& executor, const Volume& volume, double sigma, bool keepFractions) {
  const Array& values = volume.values;
  const bool fitsFloat = sizeOf(values.type()) <= 2 || values.type() == ScalarType::float32;
  const ScalarType real = fitsFloat ? ScalarType::float32 : ScalarType::float64;
  return volume.withValues(executor.makeArray(
      keepFractions ? real : values.type(), values.size(), values.rescale(), [&](ArrayWriter out) {
        (fitsFloat ? blur<float> : blur<double>)(executor, volume, filtering::inVoxels(volume, sigma), out);
      }));
}

}  // namespace warplens
