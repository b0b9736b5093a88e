#include "widgets/volume/slice_layout.hpp"

#include <algorithm>
#include <cmath>

namespace warplens::widgets {
namespace {

enum WorldAxis : std::uint8_t { left, posterior, superior };

/// For each axis of the world, the volume's axis that runs along it.
std::array<int, 3> nearestAxes(const Geometry& geometry) {
  const auto alignment = [&](const std::array<int, 3>& axes) {
    double sum = 0;
    for (int world = 0; world < 3; ++world) sum += std::abs(geometry.direction.at(axes.at(world)).at(world));
    return sum;
  };
  std::array axes{0, 1, 2};
  std::array best = axes;
  while (std::ranges::next_permutation(axes).found) {
    if (alignment(axes) > alignment(best)) best = axes;
  }
  return best;
}

}  // namespace

std::string lettersOf(const Vector3& direction) {
  std::array axes{left, posterior, superior};
  std::ranges::stable_sort(axes, std::greater{},
                           [&](WorldAxis axis) { return std::abs(direction.at(axis)); });
  constexpr double noticeable = 0.34;  // 20 degrees
  std::string letters;
  for (const WorldAxis axis : axes) {
    if (letters.empty() || std::abs(direction.at(axis)) > noticeable)
      letters += std::string_view(direction.at(axis) < 0 ? "RAI" : "LPS").at(axis);
  }
  return letters;
}

std::array<SliceLayout, 3> layOutSlices(const Geometry& geometry) {
  if (!geometry.anatomical) {
    return {{{"XY", {0, 1}, false, true}, {"XZ", {0, 2}, false, true}, {"YZ", {1, 2}, false, true}}};
  }
  const std::array<int, 3> axes = nearestAxes(geometry);
  const auto opposes = [&](WorldAxis world) { return geometry.direction.at(axes.at(world)).at(world) < 0; };
  std::array<SliceLayout, 3> layouts{
      {{"Axial", {axes[left], axes[posterior]}, opposes(left), !opposes(posterior)},
       {"Coronal", {axes[left], axes[superior]}, opposes(left), opposes(superior)},
       {"Sagittal", {axes[posterior], axes[superior]}, opposes(posterior), opposes(superior)}}};
  const auto toward = [&](int axis, bool backward) {
    Vector3 direction = geometry.direction.at(axis);
    for (double& part : direction) part *= backward ? -1 : 1;
    return lettersOf(direction);
  };
  for (SliceLayout& layout : layouts) {
    layout.letters = {toward(layout.plane.across, !layout.flipAcross),
                      toward(layout.plane.across, layout.flipAcross), toward(layout.plane.up, layout.flipUp),
                      toward(layout.plane.up, !layout.flipUp)};
  }
  return layouts;
}

std::optional<SliceLayout> onlySlice(const Shape& shape, const Geometry& geometry) {
  for (const SliceLayout& layout : layOutSlices(geometry)) {
    if (shape.at(layout.plane.normal()) == 1) return layout;
  }
  return std::nullopt;
}

}  // namespace warplens::widgets
