#include "compute/backend/loops.hpp"
#include "compute/filter/background_rules.hpp"
#include "compute/filter/filter.hpp"
#include "compute/shards/line_passes.hpp"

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
  const auto room = [&] { return executor.allocate<std::byte>(values.bytes().size()); };
  PassedSlab ground{volume.shape, values.type(), values.bytes(), room()};
  constexpr int passes = 6;
  for (int pass = 0; pass < passes; ++pass) {
    executor.report("Finding the background", pass, passes);
    const int axis = pass % 3;
    const auto reach =
        static_cast<Index>(std::min(halfSides.at(axis), static_cast<double>(volume.shape.at(axis))));
    if (reach == 0 && axis > 0) continue;
    // It erodes and then dilates. Under a negative slope, the least value is the greatest stored number.
    const bool greatest = (pass >= 3) != (slope < 0);
    ground.passAlong(executor, axis, reach, [&](const ArrayView& from, void* to, const Shape& block) {
      (greatest ? takeExtremes<true> : takeExtremes<false>)(executor, from, block, axis, reach, to);
    });
    if (pass == 0) ground.spare = room();  // The volume itself must not be written to.
  }
  forEach(executor, values.size(), filtering::SubtractBackground{values.view(), ground.values.data()});
  return volume.withValues({typeOfGaps(values.type()), ground.values, {}, {.slope = std::abs(slope)}});
}

}  // namespace warplens
