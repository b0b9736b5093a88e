#include "compute/distance/metric.hpp"

#include <format>
#include <ranges>

#include "base/error.hpp"

namespace warplens::distances {

Metric Metric::of(const Shape& shape, const Vector3& spacing) {
  constexpr Index longestSide = 1'000'000'000;
  if (std::ranges::max(shape) > longestSide)
    throw Error(std::format("distances need a volume of at most {} voxels a side", longestSide));
  Metric metric{.edge = voxelCount(shape) > 1 ? infinity : spacing[0]};
  for (int axis = 0; axis < 3; ++axis) {
    if (shape.at(axis) > 1) metric.edge = std::min(metric.edge, spacing.at(axis));
  }
  for (int axis = 0; axis < 3; ++axis) {
    const double ratio = spacing.at(axis) / metric.edge;
    if (shape.at(axis) > 1) metric.weights.at(axis) = static_cast<float>(ratio * ratio);
  }
  return metric;
}

Index Metric::stepsWithin(int axis, float limit, Index most) const {
  const auto steps = std::views::iota(Index{1}, most + 1);
  const auto fits = [&](Index count) { return along(axis, static_cast<float>(count)) <= limit; };
  return static_cast<Index>(std::ranges::partition_point(steps, fits) - steps.begin());
}

}  // namespace warplens::distances
