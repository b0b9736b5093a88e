#include "compute/components/surface_area.hpp"

#include "compute/backend/loops.hpp"
#include "compute/components/ellipsoid.hpp"
#include "compute/components/surface_area_rules.hpp"

namespace warplens::measuring {
namespace {

/// Toward 13 of the 26 neighbours, or those in a slice. Among long voxels the diagonals would all crowd
/// around the long edge, so they go several voxels along a short one.
std::vector<Shape> stepsOfLines(int thinAxis, const Vector3& spacing) {
  constexpr double mostVoxels = 16;
  std::vector<Shape> steps;
  for (Index neighbour = 14; neighbour < 27; ++neighbour) {
    Shape step{neighbour % 3 - 1, neighbour / 3 % 3 - 1, neighbour / 9 - 1};
    if (thinAxis >= 0 && step.at(thinAxis) != 0) continue;
    double longest = 0;
    for (int axis = 0; axis < 3; ++axis)
      longest = std::max(longest, step.at(axis) != 0 ? spacing.at(axis) : 0);
    for (int axis = 0; axis < 3; ++axis)
      step.at(axis) *= std::lround(std::clamp(longest / spacing.at(axis) / 2, 1.0, mostVoxels));
    steps.push_back(step);
  }
  return steps;
}

/// For each of some unit vectors, the share of all lines that run nearest to it, sampled along a spiral.
std::vector<double> sharesOfSphere(const std::vector<Vector3>& directions) {
  constexpr int samples = 4096;
  std::vector<double> shares(directions.size());
  for (int i = 0; i < samples; ++i) {
    const double height = (i + 0.5) / samples;
    const double radius = std::sqrt(1 - height * height);
    const double angle = 2 * std::numbers::pi * std::numbers::phi * i;
    const Vector3 line{radius * std::cos(angle), radius * std::sin(angle), height};
    const auto nearest = std::ranges::max_element(
        directions, {}, [&](const Vector3& direction) { return std::abs(dot(direction, line)); });
    shares[nearest - directions.begin()] += 1.0 / samples;
  }
  return shares;
}

}  // namespace

Buffer<double> surfaceAreasOf(const Executor& executor, const Parts& parts, const Geometry& geometry) {
  const int thinAxis = thinAxisOf(parts.objects().mask().shape);
  const std::vector<Shape> steps = stepsOfLines(thinAxis, geometry.spacing);
  const Affine toWorld{.steps = geometry.affine().steps};
  std::vector<Vector3> directions;
  std::vector<double> lengths;
  for (const Shape& step : steps) {
    Vector3& direction = directions.emplace_back(toWorld(toVector(step)));
    lengths.push_back(std::sqrt(dot(direction, direction)));
    for (double& part : direction) part /= lengths.back();
  }
  const std::vector<double> shares = sharesOfSphere(directions);
  const double fixedPoint = 0x1p24 * std::ranges::min(lengths);
  std::vector<Lines> lines;
  lines.reserve(steps.size());
  for (std::size_t i = 0; i < steps.size(); ++i)
    lines.push_back({steps[i], std::llround(shares[i] / lengths[i] * fixedPoint)});

  const auto uploaded = executor.upload(lines);
  const Index reach = std::ranges::max(steps, {}, [](const Shape& step) { return step[2]; })[2];
  const Surroundings around = Surroundings::of(executor, parts, reach);
  const auto ofParts = executor.filled<Index>(parts.count());
  gather(executor, parts,
         Exits{parts.view(), around.view(), uploaded.data(), static_cast<int>(lines.size()), ofParts.data()});
  const Buffer<Index> sums = parts.toRows<Sum>(executor, ofParts);
  // By Cauchy, a convex body's area is 4 times its mean shadow, and a figure's perimeter pi times its mean
  // width.
  const double scale = (thinAxis < 0 ? 4 : std::numbers::pi) * geometry.voxelVolume() / fixedPoint;
  auto areas = executor.allocate<double>(sums.size());
  forEach(executor, sums.size(), ScaleExits{sums.data(), scale, areas.data()});
  return areas;
}

}  // namespace warplens::measuring
