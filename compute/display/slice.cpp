#include "compute/display/slice.hpp"

#include "base/error.hpp"
#include "compute/backend/loops.hpp"
#include "compute/display/slice_rules.hpp"

namespace warplens {

Cut makeCut(const Executor& executor, const Volume& prepared, SlicePlane plane, Index position,
            Projection projection) {
  Cut cut{plane, prepared.wholeShape(), position};
  const int normal = plane.normal();
  if (position < 0 || position >= cut.shape.at(normal)) throw Error("the slice lies outside the volume");
  if (projection == Projection::none) return cut;

  const Box box = prepared.box();
  const Shape strides{1, box.shape[0], box.shape[0] * box.shape[1]};
  const bool greatestStored = (projection == Projection::maximum) == (prepared.values.rescale().slope > 0);
  cut.depths = executor.allocate<Index>(cut.width() * cut.height());
  forEach(executor, cut.depths.size(),
          display::FindExtremes{.front = {plane, cut.width(), box.first.at(normal), nullptr},
                                .box = box,
                                .values = prepared.values.view(),
                                .stride = strides.at(normal),
                                .length = box.shape.at(normal),
                                .sign = greatestStored ? 1.0 : -1.0,
                                .fallback = position,
                                .depths = cut.depths.data()},
          box.shape.at(normal));
  return cut;
}

std::vector<double> valuesOn(const Executor& executor, const Cut& cut, const Volume& whole,
                             const Volume& prepared) {
  const auto values = executor.allocate<double>(cut.width() * cut.height());
  forEach(executor, values.size(),
          display::SampleValues{display::CutView::of(cut), whole.box(), whole.values.view(), prepared.box(),
                                prepared.values.view(), values.data()});
  return executor.download(values);
}

PaintedSlice paintsOn(const Executor& executor, const Cut& cut, const Overlay& overlay) {
  const bool hasObjects = std::holds_alternative<PaintedObjects>(overlay.content);
  const auto paints = executor.allocate<Paint>(cut.width() * cut.height());
  const auto labels = hasObjects ? executor.allocate<Index>(paints.size()) : Buffer<Index>{};
  forEach(executor, paints.size(),
          display::SamplePaints{display::CutView::of(cut), display::OverlayView::of(overlay), paints.data(),
                                labels.data()});
  return {executor.download(paints), hasObjects ? executor.download(labels) : std::vector<Index>{}};
}

}  // namespace warplens
