#include "compute/backend/loops.hpp"
#include "compute/filter/brightness.hpp"
#include "compute/filter/filter.hpp"
#include "compute/filter/local_planes.hpp"
#include "compute/masks/slabs.hpp"
#include "compute/shards/merge_each.hpp"

namespace warplens {
namespace {

using filtering::Brightness;
using filtering::NodeGrid;
using filtering::Probe;

/// In the order of memory, which is quicker for the fit. Every rank gets them all, and makes the same fit.
std::vector<Probe> takeProbes(const Executor& executor, const Volume& volume) {
  const Shape& shape = volume.shape;
  const Slab halo = Slab::of(shape, slicesWithHalo(executor, shape, filtering::TakeProbes::reach));
  const Array values = fetchBlock(executor, volume, halo.slices).values;
  const filtering::BlockView block{values.view(), halo.box(), executor.shards().slabOf(shape).box()};
  const auto taken = executor.filled<Probe>(std::min(voxelCount(shape), Index{1} << 18));
  forEach(executor, taken.size(), filtering::TakeProbes{block, shape, taken.data()}, Index{7} * 27);
  std::vector<Probe> probes = fillFromHolders(executor.shards(), executor.download(taken));
  std::erase_if(probes, [](const Probe& probe) { return !std::isfinite(probe.value + probe.spread); });
  std::ranges::sort(probes, {},
                    [box = Box{{}, volume.shape}](const Probe& probe) { return box.placeOf(probe.voxel); });
  return probes;
}

/// The middle one of the three extents is a core's width, and also a slab's.
NodeGrid gridOver(const Volume& volume) {
  constexpr double cellsAcross = 40;
  Vector3 extents = toVector(volume.shape);
  for (int axis = 0; axis < 3; ++axis)
    extents.at(axis) = (extents.at(axis) - 1) * volume.geometry.spacing.at(axis);
  Vector3 sorted = extents;
  std::ranges::sort(sorted);
  NodeGrid grid;
  for (int axis = 0; axis < 3; ++axis) {
    const auto steps = static_cast<double>(std::max<Index>(volume.shape.at(axis) - 1, 1));
    const double wanted = extents.at(axis) > 0 ? cellsAcross * extents.at(axis) / sorted[1] : 0;
    const double cells = std::ceil(std::max(1.0, std::min({wanted, 2 * cellsAcross, steps / 2})));
    grid.shape.at(axis) = static_cast<Index>(cells) + 1;
    grid.scale.at(axis) = cells / steps;
  }
  return grid;
}

struct Round {
  /// The decay of LocalPlanes.
  double stiffness;
  /// Times the tolerance.
  double leeway;
};

/// The first fits are stiff, so that the sample's main material wins over a grain of another. The last are
/// supple enough for a steep rim.
constexpr std::array<Round, 10> roundsOfFit{{{0.85, 1},
                                             {0.8, 0.5},
                                             {0.7, 0.5},
                                             {0.6, 0.5},
                                             {0.5, 0.6},
                                             {0.4, 0.7},
                                             {0.35, 0.8},
                                             {0.35, 0.8},
                                             {0.35, 0.8},
                                             {0.35, 0.8}}};

/// Fits the sample's level again, to the probes that are near the last fit and away from edges. So the fit
/// spreads along slow changes, and never jumps to another material.
void refit(std::vector<double>& levels, const NodeGrid& grid, const std::vector<Probe>& probes,
           const Brightness& brightness, Round round) {
  const auto [dark, usual, quiet, tolerance] = brightness;
  const auto square = [](double x) { return x * x; };
  filtering::LocalPlanes planes(grid);
  for (const Probe& probe : probes) {
    const double level = grid.interpolate(levels.data(), probe.voxel);
    const double allowed = tolerance * (level - dark) / (usual - dark);
    const double miss = square((probe.value - level) / std::max(round.leeway * allowed, quiet));
    const double edge = square(square(probe.spread / (0.75 * allowed + 2 * quiet)));
    if (miss < 1) planes.add(probe.voxel, probe.value - usual, square((1 - miss) / (1 + edge)));
  }
  constexpr double mostGain = 4;
  const double height = usual - dark;
  std::ranges::transform(std::move(planes).fit(round.stiffness), levels.begin(), [&](double excess) {
    return dark +
           (std::isnan(excess) ? height : std::clamp(height + excess, height / mostGain, height * mostGain));
  });
}

}  // namespace

Volume flatten(const Executor& executor, const Volume& volume) {
  constexpr auto rounds = std::ssize(roundsOfFit);
  const std::vector<Probe> probes = takeProbes(executor, volume);
  const Brightness brightness = filtering::brightnessOf(probes);
  if (!(brightness.tolerance > 0)) return volume;
  const NodeGrid grid = gridOver(volume);
  std::vector<double> levels(voxelCount(grid.shape), brightness.usual);
  for (int round = 0; round < rounds; ++round) {
    executor.report("Flattening", round, rounds + 1);
    refit(levels, grid, probes, brightness, roundsOfFit.at(round));
  }
  const auto uploaded = executor.upload(levels);
  const Array& values = volume.values;
  return volume.withValues(
      executor.makeArray(values.type(), values.size(), values.rescale(), [&](ArrayWriter out) {
        forEach(executor, values.size(),
                filtering::EvenOut{values.view(), executor.shards().slabOf(volume.shape).box(), grid,
                                   uploaded.data(), brightness.dark, brightness.usual, out});
      }));
}

}  // namespace warplens
