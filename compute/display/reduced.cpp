#include "compute/display/reduced.hpp"

#include "compute/backend/loops.hpp"
#include "compute/display/reduced_rules.hpp"

namespace warplens {
namespace {

/// Every OpenGL has 3D textures of this side.
constexpr Index longestSide = 1024;

ReducedVolume chooseCells(const Volume& volume, Index mostCells) {
  ReducedVolume reduced{.box = volume.box()};
  for (int axis = 0; axis < 3; ++axis) reduced.step.at(axis) = divideUp(volume.shape.at(axis), longestSide);
  const auto nextEdge = [&](int axis) {
    return reduced.shape.at(axis) > 1
               ? static_cast<double>(reduced.step.at(axis) + 1) * volume.geometry.spacing.at(axis)
               : infinity;
  };
  while (true) {
    std::ranges::transform(volume.shape, reduced.step, reduced.shape.begin(), divideUp);
    if (voxelCount(reduced.shape) <= mostCells) return reduced;
    ++reduced.step.at(std::ranges::min({0, 1, 2}, {}, nextEdge));
  }
}

}  // namespace

ReducedVolume reduceVolume(const Executor& executor, const Overlay& overlay, const ReducedLook& look,
                           Index mostCells) {
  ReducedVolume reduced = chooseCells(overlay.volume, mostCells);
  const Index cells = voxelCount(reduced.shape);
  const auto deviceLook = executor.upload(std::vector{look});
  const auto levels = executor.allocate<std::uint8_t>(cells);
  const auto sharp = executor.allocate<Rgba>(cells);
  const auto soft = executor.allocate<Rgba>(voxelCount(display::withRim(reduced.shape).shape));
  forEach(executor, cells,
          display::ReduceBlocks{display::OverlayView::of(overlay), reduced.step, reduced.shape,
                                deviceLook.data(), levels.data(), sharp.data()},
          voxelCount(reduced.step));
  forEach(executor, soft.size(), display::SoftenCells{reduced.shape, sharp.data(), soft.data()});
  reduced.levels = executor.download(levels);
  reduced.colors = executor.download(soft);
  return reduced;
}

}  // namespace warplens
