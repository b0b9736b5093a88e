#include "compute/distance/metric.hpp"

#include <ranges>

namespace warplens::distances {

Metric Metric::of(const Shape& shape, const Vector3& spacing) {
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
