#include "compute/display/reduced.hpp"

#include "compute/backend/loops.hpp"
#include "compute/display/reduced_rules.hpp"

namespace warplens {

CellLayout chooseCells(const Volume& volume, Index mostCells) {
  constexpr Index longestSide = 1024;  // Every OpenGL has 3D textures of this side.
  CellLayout cells{.box = volume.box()};
  for (int axis = 0; axis < 3; ++axis) cells.step.at(axis) = divideUp(volume.shape.at(axis), longestSide);
  const auto nextEdge = [&](int axis) {
    return cells.shape.at(axis) > 1
               ? static_cast<double>(cells.step.at(axis) + 1) * volume.geometry.spacing.at(axis)
               : infinity;
  };
  while (true) {
    std::ranges::transform(volume.shape, cells.step, cells.shape.begin(), divideUp);
    if (voxelCount(cells.shape) <= mostCells) return cells;
    ++cells.step.at(std::ranges::min({0, 1, 2}, {}, nextEdge));
  }
}

std::vector<float> reduceValues(const Executor& executor, const Volume& volume, const CellLayout& cells,
                                double offset, double scale) {
  const auto means = executor.allocate<float>(voxelCount(cells.shape));
  forEach(executor, means.size(),
          display::ReduceValues{cells, volume.values.view(), offset, scale, means.data()},
          voxelCount(cells.step));
  return executor.download(means);
}

CellPaints reducePaints(const Executor& executor, const Overlay& overlay, const CellLayout& cells,
                        const Opacities& opacities, bool highlights) {
  const auto table = executor.upload(std::vector(opacities.begin(), opacities.end()));
  const auto paints = executor.allocate<Paint>(voxelCount(cells.shape));
  const auto covered = executor.allocate<std::uint8_t>(paints.size());
  forEach(executor, paints.size(),
          display::ReducePaints{cells, display::OverlayView::of(overlay), table.data(), highlights,
                                paints.data(), covered.data()},
          voxelCount(cells.step));
  return {executor.download(paints), executor.download(covered)};
}

}  // namespace warplens
