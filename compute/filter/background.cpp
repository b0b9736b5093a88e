#include "compute/backend/loops.hpp"
#include "compute/filter/background_rules.hpp"
#include "compute/filter/filter.hpp"

namespace warplens {
namespace {

template <bool Greatest>
void takeExtremes(const Executor& executor, const ArrayView& from, const Shape& shape, int axis, Index radius,
                  void* to) {
  const Shape strides{1, shape[0], shape[0] * shape[1]};
  const filtering::ExtremeAlong<Greatest> rule{from, strides.at(axis), shape.at(axis), radius, to};
  forEach(executor, rule.calls(), rule, 2 * rule.side());
}

ScalarType typeOfGaps(ScalarType type) {
  return visitScalar(type, []<class T>(T) {
    if constexpr (std::is_integral_v<T>) {
      return scalarTypeOf<std::make_unsigned_t<T>>();
    } else {
      return scalarTypeOf<T>();
    }
  });
}

}  // namespace

Volume subtractBackground(const Executor& executor, const Volume& volume, double radius) {
  const Array& values = volume.values;
  const Vector3 halfSides = filtering::inVoxels(volume, radius + 0.5);
  const double slope = values.rescale().slope;
  std::array buffers{executor.allocate<std::byte>(values.bytes().size()),
                     executor.allocate<std::byte>(values.bytes().size())};
  ArrayView from = values.view();
  constexpr int passes = 6;
  for (int pass = 0; pass < passes; ++pass) {
    executor.report("Finding the background", pass, passes);
    const int axis = pass % 3;
    const auto reach =
        static_cast<Index>(std::min(halfSides.at(axis), static_cast<double>(volume.shape.at(axis))));
    if (reach == 0 && axis > 0) continue;
    // It erodes and then dilates. Under a negative slope, the least value is the greatest stored number.
    const bool greatest = (pass >= 3) != (slope < 0);
    std::swap(buffers[0], buffers[1]);
    (greatest ? takeExtremes<true> : takeExtremes<false>)(executor, from, volume.shape, axis, reach,
                                                          buffers.back().data());
    from.data = buffers.back().data();
  }
  forEach(executor, values.size(), filtering::SubtractBackground{values.view(), buffers.back().data()});
  return volume.withValues({typeOfGaps(values.type()), buffers.back(), {}, {.slope = std::abs(slope)}});
}

}  // namespace warplens
