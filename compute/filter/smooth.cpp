#include "compute/backend/loops.hpp"
#include "compute/filter/filter.hpp"
#include "compute/filter/rules.hpp"
#include "compute/summary/summary.hpp"

namespace warplens {
namespace {

template <class Key, int Radius>
void takeMedians(const Executor& executor, const Shape& shape, const SortKeys& keys, ArrayWriter out) {
  using Rule = filtering::Median<Key, Radius>;
  forEach(executor, keys.values.size, Rule{shape, keys, keys.bits(), out.data}, Rule::count);
}

template <class Real>
std::vector<Real> gaussianWeights(double sigma) {
  std::vector<Real> weights{1};
  for (int step = 1; step <= std::lround(4 * sigma); ++step)
    weights.push_back(static_cast<Real>(std::exp(-0.5 * step * step / (sigma * sigma))));
  return weights;
}

/// A slab of slices at a time, so that the floats in between take bounded room. Since z goes first, and reads
/// the input itself, the slabs need not overlap.
template <class Real>
void blur(const Executor& executor, const Volume& volume, const Vector3& sigmas, ArrayWriter out) {
  constexpr Index slabVoxels = Index{1} << 24;
  const Shape& shape = volume.shape;
  const Shape strides{1, shape[0], shape[0] * shape[1]};
  const Index voxels = voxelCount(shape);
  const Index step = std::min(divideUp(slabVoxels, strides[2]) * strides[2], voxels);
  const std::array slabs{executor.allocate<Real>(step), executor.allocate<Real>(step)};
  const auto into = [&](int slab) { return ArrayWriter{slabs.at(slab).data(), scalarTypeOf<Real>()}; };
  std::array<Buffer<Real>, 3> weights;
  std::ranges::transform(sigmas, weights.begin(),
                         [&](double sigma) { return executor.upload(gaussianWeights<Real>(sigma)); });

  for (Index start = 0; start < voxels; start += step) {
    executor.report("Smoothing", start, voxels);
    const auto pass = [&](int axis, const ArrayView& from, Index fromStart, ArrayWriter to, Index toStart) {
      const Buffer<Real>& kernel = weights.at(axis);
      forEach(executor, std::min(step, voxels - start),
              filtering::BlurAlong<Real>{from, fromStart, strides.at(axis), shape.at(axis), kernel.data(),
                                         static_cast<int>(kernel.size()) - 1, to, toStart},
              kernel.size());
    };
    pass(2, volume.values.view(), start, into(0), 0);
    pass(1, Array(slabs[0]).view(), 0, into(1), 0);
    pass(0, Array(slabs[1]).view(), 0, out, start);
  }
}

}  // namespace

Volume medianFilter(const Executor& executor, const Volume& volume, int radius) {
  const Array& values = volume.values;
  const SortKeys keys = SortKeys::of(values, summarize(executor, values));
  const bool wide = sizeOf(values.type()) == 8;
  const auto narrow = radius == 1 ? takeMedians<std::uint32_t, 1> : takeMedians<std::uint32_t, 2>;
  const auto broad = radius == 1 ? takeMedians<std::uint64_t, 1> : takeMedians<std::uint64_t, 2>;
  executor.report("Taking medians", 0, 1);
  return volume.withValues(executor.makeArray(
      values.type(), values.size(), values.rescale(),
      [&](ArrayWriter out) { (wide ? broad : narrow)(executor, volume.shape, keys, out); }));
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
