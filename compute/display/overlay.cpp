#include "compute/display/overlay.hpp"

#include "compute/backend/loops.hpp"
#include "compute/display/overlay_rules.hpp"
#include "compute/shards/boxes.hpp"
#include "compute/shards/exchange.hpp"
#include "compute/shards/merge_each.hpp"

namespace warplens {

display::OverlayView display::OverlayView::of(const Executor& executor, const Overlay& overlay) {
  OverlayView view{.box = ownPartOf(executor.shards(), overlay.volume.box()),
                   .values = overlay.volume.values.view()};
  if (const auto* masks = std::get_if<Segmentation::Masks>(&overlay.content)) {
    view.weak = masks->weak.view();
    view.strong = masks->strong.view();
    view.settled = masks->settled.view();
    view.foreground = masks->foreground.view();
  } else if (const auto* phases = std::get_if<Phases>(&overlay.content)) {
    view.phases = phases->view();
  } else if (const auto* objects = std::get_if<PaintedObjects>(&overlay.content)) {
    view.labels = objects->labeling.view();
    view.paintOfObject = objects->paints.data();
  } else if (const auto* values = std::get_if<PaintedValues>(&overlay.content)) {
    view.ramp = values->range;
  }
  if (overlay.region) view.region = overlay.region->view();
  return view;
}

PaintedObjects paintObjects(const Executor& executor, const Labeling& objects, Index rows,
                            const ArrayView& values, RowFilter selection, ObjectPalette palette,
                            std::optional<Interval> range) {
  const Index first = executor.shards().partitionOf(rows).own().begin;
  const auto paints = executor.allocate<Paint>(rows);
  forEach(executor, rows,
          display::PaintObjects{values, selection, palette, range.has_value(), range.value_or(Interval()),
                                first, paints.data()});
  return {objects, fetchRange(executor, paints, {0, objects.count})};
}

std::optional<Shape> firstHit(const Executor& executor, const Overlay& overlay, const Ray& ray,
                              const std::vector<Paint>& solid) {
  // Through the box along the axis that the ray follows most, in steps too short to miss a voxel's middle.
  constexpr Index stepsPerVoxel = 4;
  const Box box = overlay.volume.box();
  const auto* steepest =
      std::ranges::max_element(ray.direction, {}, [](double part) { return std::abs(part); });
  const auto axis = static_cast<int>(steepest - ray.direction.begin());
  const double entry = *steepest > 0 ? static_cast<double>(box.first.at(axis)) - 0.5
                                     : static_cast<double>(box.last(axis)) + 0.5;
  const auto paints = executor.allocate<Paint>(stepsPerVoxel * box.shape.at(axis));

  display::TraceRay trace{.overlay = display::OverlayView::of(executor, overlay), .paints = paints.data()};
  for (int i = 0; i < 3; ++i) {
    trace.start.at(i) = ray.start.at(i) + (entry - ray.start.at(axis)) / *steepest * ray.direction.at(i);
    trace.step.at(i) = ray.direction.at(i) / std::abs(*steepest) / stepsPerVoxel;
  }
  forEach(executor, paints.size(), trace);
  const std::vector<Paint> met = fillFromHolders(executor.shards(), executor.download(paints));
  const auto hit = std::ranges::find_first_of(met, solid);
  return hit != met.end() ? std::optional(trace.voxelOf(hit - met.begin())) : std::nullopt;
}

}  // namespace warplens
