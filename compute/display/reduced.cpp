#include "compute/display/reduced.hpp"

#include "compute/backend/loops.hpp"
#include "compute/display/reduced_rules.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens {
namespace {

Index cellsInLayer(const CellLayout& cells) {
  return cells.shape[0] * cells.shape[1];
}

/// Gives the cells whose last slice this rank holds.
Range ownCellsOf(const Executor& executor, const CellLayout& cells) {
  const auto layersBefore = [&](Index slice) {
    return slice == cells.box.shape[2] ? cells.shape[2] : slice / cells.step[2];
  };
  const Range slices = executor.shards().slabOf(cells.box.shape).slices;
  return Range{layersBefore(slices.begin), layersBefore(slices.end)}.times(cellsInLayer(cells));
}

/// All ranks first fold the layers of cells that begin in their slabs. Then each in turn takes up the layer
/// that the rank before it has left unfinished.
template <class Fold>
void foldCells(const Executor& executor, const CellLayout& cells, const Fold& fold) {
  using Total = Fold::Total;
  const Shards& shards = executor.shards();
  const Partition slabs = shards.evenly(cells.box.shape[2]);
  const Index layer = cellsInLayer(cells);
  const Index step = cells.step[2];
  const auto cutsLayer = [&](Index slice) { return slice % step != 0 && slice < slabs.total(); };
  const Range own = slabs.own();
  const auto unfinished = executor.allocate<Total>(cutsLayer(own.end) ? layer : 0);
  const auto foldRange = [&](Range range, const Total* begun) {
    forEach(executor, range.size(),
            display::ReduceCells<Fold>{cells, own, fold, begun, unfinished.data(),
                                       ownCellsOf(executor, cells).begin, range.begin},
            voxelCount(cells.step));
  };

  foldRange(Range{divideUp(own.begin, step), divideUp(own.end, step)}.times(layer), nullptr);
  for (int taker = 1; taker < shards.count(); ++taker) {
    if (!cutsLayer(slabs.of(taker).begin)) continue;
    std::vector<Range> outgoing(shards.count());
    if (shards.rank() == taker - 1) outgoing[taker] = {0, layer};
    const Buffer<Total> begun = exchangeRanges(executor, unfinished, outgoing);
    if (shards.rank() == taker)
      foldRange(Range{own.begin / step, own.begin / step + 1}.times(layer), begun.data());
  }
}

}  // namespace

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
  const auto means = executor.allocate<float>(ownCellsOf(executor, cells).size());
  foldCells(executor, cells, display::FoldValues{volume.values.view(), offset, scale, means.data()});
  return executor.shards().concatenated(executor.download(means));
}

CellPaints reducePaints(const Executor& executor, const Overlay& overlay, const CellLayout& cells,
                        const Opacities& opacities, bool highlights) {
  const auto table = executor.upload(std::vector(opacities.begin(), opacities.end()));
  const auto paints = executor.allocate<Paint>(ownCellsOf(executor, cells).size());
  const auto covered = executor.allocate<std::uint8_t>(paints.size());
  foldCells(executor, cells,
            display::FoldPaints{display::OverlayView::of(executor, overlay), table.data(), highlights,
                                paints.data(), covered.data()});
  const Shards& shards = executor.shards();
  return {shards.concatenated(executor.download(paints)), shards.concatenated(executor.download(covered))};
}

}  // namespace warplens
