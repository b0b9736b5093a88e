#include "compute/display/slice.hpp"

#include "base/error.hpp"
#include "compute/backend/loops.hpp"
#include "compute/display/slice_rules.hpp"
#include "compute/shards/boxes.hpp"
#include "compute/shards/merge_each.hpp"

namespace warplens {
namespace {

display::HeldVoxels heldVoxelsOf(const Executor& executor, const Volume& volume) {
  return {volume.box(), ownPartOf(executor.shards(), volume.box()), volume.values.view()};
}

/// Replaces each depth with that of the rank whose height is greatest. Of equal ones, the first counts.
void keepHighestOfRanks(const Executor& executor, const Buffer<double>& heights,
                        const Buffer<Index>& depths) {
  using display::Extreme;
  std::vector<Index> kept = executor.download(depths);
  std::vector<Extreme> extremes(kept.size());
  std::ranges::transform(executor.download(heights), kept, extremes.begin(),
                         [](double height, Index depth) { return Extreme{height, depth}; });
  extremes = mergeEach(executor.shards(), std::move(extremes), [](Extreme earlier, Extreme later) {
    return later.height > earlier.height ? later : earlier;
  });
  std::ranges::transform(extremes, kept.begin(), &Extreme::depth);
  executor.copy(depths.data(), kept.data(), depths.size());
}

}  // namespace

Cut makeCut(const Executor& executor, const Volume& prepared, SlicePlane plane, Index position,
            Projection projection) {
  Cut cut{plane, prepared.wholeShape(), position};
  const int normal = plane.normal();
  if (position < 0 || position >= cut.shape.at(normal)) throw Error("the slice lies outside the volume");
  if (projection == Projection::none) return cut;

  const display::HeldVoxels held = heldVoxelsOf(executor, prepared);
  const Box& box = held.own;
  const Shape strides{1, box.shape[0], box.shape[0] * box.shape[1]};
  const bool greatestStored = (projection == Projection::maximum) == (prepared.values.rescale().slope > 0);
  cut.depths = executor.allocate<Index>(cut.width() * cut.height());
  const bool isShared = !executor.shards().isAlone();
  const auto heights = isShared ? executor.allocate<double>(cut.depths.size()) : Buffer<double>{};
  forEach(executor, cut.depths.size(),
          display::FindExtremes{.front = {plane, cut.width(), box.first.at(normal), nullptr},
                                .volume = held,
                                .stride = strides.at(normal),
                                .sign = greatestStored ? 1.0 : -1.0,
                                .fallback = position,
                                .depths = cut.depths.data(),
                                .heights = heights.data()},
          std::max<Index>(box.shape.at(normal), 1));
  if (isShared) keepHighestOfRanks(executor, heights, cut.depths);
  return cut;
}

std::vector<double> valuesOn(const Executor& executor, const Cut& cut, const Volume& whole,
                             const Volume& prepared) {
  const auto values = executor.allocate<double>(cut.width() * cut.height());
  forEach(executor, values.size(),
          display::SampleValues{display::CutView::of(cut), heldVoxelsOf(executor, whole),
                                heldVoxelsOf(executor, prepared), values.data()});
  return fillFromHolders(executor.shards(), executor.download(values));
}

PaintedSlice paintsOn(const Executor& executor, const Cut& cut, const Overlay& overlay) {
  const bool hasObjects = std::holds_alternative<PaintedObjects>(overlay.content);
  const auto paints = executor.allocate<Paint>(cut.width() * cut.height());
  const auto labels = hasObjects ? executor.allocate<Index>(paints.size()) : Buffer<Index>{};
  forEach(executor, paints.size(),
          display::SamplePaints{display::CutView::of(cut), display::OverlayView::of(executor, overlay),
                                paints.data(), labels.data()});
  return {fillFromHolders(executor.shards(), executor.download(paints)),
          hasObjects ? fillFromHolders(executor.shards(), executor.download(labels)) : std::vector<Index>{}};
}

}  // namespace warplens
