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

std::array<SliceLayout, 3> layOutSlices(const Geometry& geometry) {
  if (!geometry.anatomical) {
    return {{{"XY", {0, 1}, false, true}, {"XZ", {0, 2}, false, true}, {"YZ", {1, 2}, false, true}}};
  }
  const std::array<int, 3> axes = nearestAxes(geometry);
  const auto opposes = [&](WorldAxis world) { return geometry.direction.at(axes.at(world)).at(world) < 0; };
  return {{{"Axial", {axes[left], axes[posterior]}, opposes(left), !opposes(posterior), "RLAP"},
           {"Coronal", {axes[left], axes[superior]}, opposes(left), opposes(superior), "RLSI"},
           {"Sagittal", {axes[posterior], axes[superior]}, opposes(posterior), opposes(superior), "APSI"}}};
}

}  // namespace warplens::widgets
