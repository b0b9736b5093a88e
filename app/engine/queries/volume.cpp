#include "app/analyses/volumes/support/distribution.hpp"
#include "app/engine/queries/handlers.hpp"
#include "app/model/coarse_slices.hpp"
#include "base/format.hpp"
#include "compute/backend/primitives.hpp"
#include "compute/components/labels.hpp"
#include "compute/components/measure.hpp"
#include "compute/display/reduced.hpp"
#include "compute/display/slice.hpp"
#include "compute/regions/objects.hpp"
#include "compute/rows/gather.hpp"
#include "compute/summary/quantiles.hpp"
#include "compute/summary/spread.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::engine {
namespace {

const analyses::VoxelLabels& objectsOf(const JoinedTable& table) {
  const std::optional<analyses::VoxelLabels>& objects = table.base->objects;
  if (!objects) throw Error("these rows are not of objects");
  return *objects;
}

Overlay overlayOfObjects(const QueryContext& context, model::NodeId id, const model::OverlaySpec& spec) {
  const JoinedTable& table = context.snapshot.table(id);
  const analyses::VoxelLabels& objects = objectsOf(table);
  const std::optional<KeyedSelection> selected =
      shownSelection(context.executor, context.snapshot, id, spec.condition);
  const Column* column = table.table.find(spec.column);
  const auto paint = [&] {
    PaintedObjects painted =
        paintObjects(context.executor, std::get<Labeling>(objects.content), table.table.rows(),
                     column != nullptr ? column->values.view() : ArrayView(), filterOf(selected),
                     spec.palette, spec.range);
    context.executor.finish();
    return painted;
  };
  const Interval range = spec.range.value_or(Interval());
  const Key key = keyOf(table.keyOfColumns({spec.column}), selected ? selected->key : 0, spec.palette.colors,
                        std::bit_cast<Index>(range.low), std::bit_cast<Index>(range.high));
  return {objects.volume, *context.snapshot.memo(id).get(context.executor, "paints", key, paint),
          objects.region};
}

Overlay overlayOf(const QueryContext& context, model::NodeId volume, const model::OverlaySpec& spec) {
  if (spec.objects) return overlayOfObjects(context, *spec.objects, spec);
  if (!spec.port) return {context.snapshot.volume(volume)};
  const analyses::Value value =
      context.snapshot.result(spec.port->node).output(context.executor, spec.port->output);
  if (const auto* map = std::get_if<Volume>(&value)) {
    const analyses::Value measured =
        context.snapshot.result(spec.port->node).output(context.executor, analyses::measuredMask);
    return {*map, PaintedValues{spec.range.value_or(Interval())},
            std::get<analyses::VoxelMask>(measured).settings.within};
  }
  if (const auto* mask = std::get_if<analyses::VoxelMask>(&value)) {
    const Segmentation::Masks& masks = mask->found.masks;
    const bool isRegion =
        context.snapshot.document().at(spec.port->node).descriptor().purpose == model::Purpose::region;
    return {mask->volume, masks, isRegion ? masks.foreground : mask->settings.within};
  }
  const auto& labels = std::get<analyses::VoxelLabels>(value);
  if (const auto* phases = std::get_if<Phases>(&labels.content))
    return {labels.volume, *phases, labels.region};
  // These paints depend on no table, so each rank can work them all out.
  const auto& objects = std::get<Labeling>(labels.content);
  return {labels.volume, paintObjects(context.executor.alone(), objects, objects.count, {}, {}, spec.palette),
          labels.region};
}

/// Beside a crop, only the channel that the file was opened with has any values.
const Volume& surroundingsOf(const Snapshot& snapshot, model::NodeId volume) {
  const model::NodeId data = snapshot.document().dataOf(volume);
  return snapshot.volume(std::ranges::count(snapshot.document().versionsOf(data), volume) > 0 ? data
                                                                                              : volume);
}

Index onlyRowOf(const Executor& executor, const Selection& selection) {
  const Index first = executor.shards().partitionOf(selection.flags.size()).own().begin;
  const std::vector<Index> own = executor.download(positionsOfOnes(executor, selection.flags));
  return executor.shards().sum(own.empty() ? 0 : first + own.front());
}

Shape voxelOfObject(const Executor& executor, const JoinedTable& table, Index row) {
  const analyses::VoxelLabels& objects = objectsOf(table);
  const Table cells = fetchRows(executor, std::get<Table>(table.base->result.output), row, 1);
  Vector3 centroid{};
  for (int axis = 0; axis < 3; ++axis)
    centroid.at(axis) = cells.find(std::string("centroid_") + axisLetter(axis))->values.view().value(0);
  return nearestVoxel(executor, std::get<Labeling>(objects.content), objects.volume.box(), row + 1, centroid);
}

}  // namespace

model::SliceQuery::Answer answer(const QueryContext& context, const model::SliceQuery& query) {
  const Executor& executor = context.executor;
  const Snapshot& snapshot = context.snapshot;
  const Volume& volume = snapshot.volume(query.volume);
  const Overlay overlay = overlayOf(context, query.volume, query.overlay);
  const SlicePlane plane = query.plane;
  const Key key =
      keyOf(snapshot.result(query.volume).key(), plane.across, plane.up, query.position, query.projection);
  // A projection is slow, and stays the same while a threshold is dragged.
  const auto cut =
      snapshot.memo(query.volume)
          .get(
              context.executor, "cuts", key,
              [&] { return makeCut(executor, volume, plane, query.position, query.projection); }, 3);

  Key valuesKey = key;
  for (const model::NodeId channel : query.blended)
    valuesKey = keyOf(valuesKey, snapshot.result(channel).key());
  // Exact values that the window has serve a coarse picture too.
  if (query.stride > 1 && query.knownValues != valuesKey) valuesKey = keyOf(valuesKey, query.stride);
  model::SliceAnswer slice{
      .key = valuesKey, .position = cut->position, .painted = paintsOn(executor, *cut, overlay)};
  const Shape whole = volume.wholeShape();
  const model::SliceSize size{whole.at(plane.across), whole.at(plane.up)};
  if (query.knownValues == valuesKey) return coarsened(std::move(slice), size, query.stride);
  slice.values = valuesOn(executor, *cut, surroundingsOf(snapshot, query.volume), volume);
  for (const model::NodeId id : query.blended) {
    const Volume& channel = snapshot.volume(id);
    slice.blended.push_back(valuesOn(
        executor, makeCut(executor, channel, plane, query.position, query.projection), channel, channel));
  }
  if (cut->depths.size() > 0) slice.depths = executor.download(cut->depths);
  return coarsened(std::move(slice), size, query.stride);
}

model::SceneQuery::Answer answer(const QueryContext& context, const model::SceneQuery& query) {
  const Executor& executor = context.executor;
  const Overlay overlay = overlayOf(context, query.volume, query.overlay);
  // The overlay may be a map, or of another channel than the one that is shown.
  const Volume& shown = context.snapshot.volume(query.volume);
  const Volume& volume = shown.box() == overlay.volume.box() ? shown : overlay.volume;
  const Summary summary = summarize(executor, volume.values);
  model::SceneAnswer scene{.cells = chooseCells(volume, std::max<Index>(1, query.mostCells)),
                           .geometry = volume.wholeGeometry()};
  // The mean of a volume with a far outlier is no guide, so only a range that lies away from zero is moved.
  if (summary.finite > 0) {
    scene.offset = std::clamp(0.0, summary.min, summary.max);
    scene.scale = scaleToUnit(std::max(summary.max - scene.offset, scene.offset - summary.min));
  }
  // An array's id would be given again by the next engine, and each rank has its own.
  static const auto engineStart = std::chrono::system_clock::now().time_since_epoch().count();
  scene.key = executor.shards().broadcast(
      keyOf(engineStart, volume.values.id(), scene.cells.step[0], scene.cells.step[1], scene.cells.step[2]));
  if (query.knownValues != scene.key)
    scene.values = reduceValues(executor, volume, scene.cells, scene.offset, scene.scale);
  if (overlay.content.index() > 0)
    scene.painted = reducePaints(executor, overlay, scene.cells, query.opacities, query.highlights);
  return scene;
}

model::PickVoxelQuery::Answer answer(const QueryContext& context, const model::PickVoxelQuery& query) {
  const Overlay overlay = overlayOf(context, query.volume, query.overlay);
  for (const unsigned least : {255U, 1U}) {
    std::vector<Paint> paints;
    for (std::size_t paint = 0; paint < query.opacities.size(); ++paint) {
      if (query.opacities.at(paint) >= least) paints.push_back(static_cast<Paint>(paint));
    }
    if (const std::optional<Shape> hit = firstHit(context.executor, overlay, query.ray, paints)) return hit;
  }
  return std::nullopt;
}

model::FindObjectQuery::Answer answer(const QueryContext& context, const model::FindObjectQuery& query) {
  const auto& [executor, snapshot, settings] = context;
  const JoinedTable& table = snapshot.table(query.objects);
  const analyses::VoxelLabels& objects = objectsOf(table);
  model::ObjectPlace place{
      labelAt(executor, std::get<Labeling>(objects.content), objects.volume.box(), query.voxel)};
  const std::optional<KeyedSelection> selected =
      shownSelection(executor, snapshot, query.objects, query.condition);
  if (!selected || selected->selection.count != 1) return place;
  const Index row = onlyRowOf(executor, selected->selection);
  if (place.label != numberOfRow(executor, std::get<Labeling>(objects.content), row))
    place.selected = voxelOfObject(executor, table, row);
  return place;
}

model::ObjectVoxelsQuery::Answer answer(const QueryContext& context, const model::ObjectVoxelsQuery& query) {
  constexpr Index mostObjects = 100'000;
  const analyses::VoxelLabels& objects = objectsOf(context.snapshot.table(query.objects));
  const Selection selected =
      selectionOf(context.executor, context.snapshot, query.objects, query.condition).selection;
  if (selected.count > mostObjects) {
    throw Error("at most " + formatCount(mostObjects) +
                " objects can be picked one by one; select them by their own measures");
  }
  return voxelsInside(context.executor, std::get<Labeling>(objects.content), objects.volume.box(), selected);
}

model::ColorRangeQuery::Answer answer(const QueryContext& context, const model::ColorRangeQuery& query) {
  const Array& values = columnOf(context.snapshot.table(query.objects), query.column).column.values;
  const Summary summary = summarize(context.executor, values);
  if (summary.finite == 0) return {0, 1};
  const std::vector<double> bulk = quantiles(context.executor, values, summary.finite, {0.01, 0.99});
  return bulk[0] < bulk[1] ? Interval{bulk[0], bulk[1]} : Interval{summary.min, summary.max};
}

}  // namespace warplens::engine
