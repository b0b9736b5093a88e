#include "app/analyses/support/fit_thresholds.hpp"
#include "app/analyses/support/suggest_thresholds.hpp"
#include "app/engine/queries/handlers.hpp"
#include "compute/backend/primitives.hpp"
#include "compute/components/measure.hpp"
#include "compute/display/reduced.hpp"
#include "compute/display/slice.hpp"
#include "compute/rows/gather.hpp"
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
  const Column* clusters = table.table.find(spec.clusters);
  const auto paint = [&] {
    PaintedObjects painted = paintObjects(context.executor, std::get<Labeling>(objects.content),
                                          clusters != nullptr ? clusters->values.view() : ArrayView(),
                                          filterOf(selected), spec.palette);
    context.executor.finish();
    return painted;
  };
  const Key key =
      keyOf(table.keyOfColumns({spec.clusters}), selected ? selected->key : 0, spec.palette.colors);
  return {objects.volume, *context.snapshot.memo(id).get("paints", key, paint)};
}

Overlay overlayOf(const QueryContext& context, model::NodeId volume, const model::OverlaySpec& spec) {
  if (spec.objects) return overlayOfObjects(context, *spec.objects, spec);
  if (!spec.port) return {context.snapshot.volume(volume)};
  const analyses::Value value =
      context.snapshot.result(spec.port->node).output(context.executor, spec.port->output);
  if (const auto* mask = std::get_if<analyses::VoxelMask>(&value)) return {mask->volume, mask->found.masks};
  const auto& labels = std::get<analyses::VoxelLabels>(value);
  if (const auto* phases = std::get_if<Phases>(&labels.content)) return {labels.volume, *phases};
  return {labels.volume,
          paintObjects(context.executor, std::get<Labeling>(labels.content), {}, {}, spec.palette)};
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
              "cuts", key, [&] { return makeCut(executor, volume, plane, query.position, query.projection); },
              3);

  model::SliceAnswer slice{
      .key = key, .position = cut->position, .painted = paintsOn(executor, *cut, overlay)};
  if (query.knownValues == key) return slice;
  slice.values = valuesOn(executor, *cut, snapshot.volume(snapshot.document().dataOf(query.volume)), volume);
  if (cut->depths.size() > 0) slice.depths = executor.download(cut->depths);
  return slice;
}

model::SceneQuery::Answer answer(const QueryContext& context, const model::SceneQuery& query) {
  const Executor& executor = context.executor;
  const Overlay overlay = overlayOf(context, query.volume, query.overlay);
  const Volume& volume = overlay.volume;
  const Summary summary = summarize(executor, volume.values);
  model::SceneAnswer scene{.cells = chooseCells(volume, std::max<Index>(1, query.mostCells)),
                           .geometry = volume.wholeGeometry()};
  // The mean of a volume with a far outlier is no guide, so only a range that lies away from zero is moved.
  if (summary.finite > 0) {
    scene.offset = std::clamp(0.0, summary.min, summary.max);
    scene.scale = scaleToUnit(std::max(summary.max - scene.offset, scene.offset - summary.min));
  }
  // An array's id would be given again by the next engine.
  static const auto engineStart = std::chrono::system_clock::now().time_since_epoch().count();
  scene.key =
      keyOf(engineStart, volume.values.id(), scene.cells.step[0], scene.cells.step[1], scene.cells.step[2]);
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
  const Index row = executor.download(positionsOfOnes(executor, selected->selection.flags)).front();
  if (place.label != row + 1) place.selected = voxelOfObject(executor, table, row);
  return place;
}

model::FractionsQuery::Answer answer(const QueryContext& context, const model::FractionsQuery& query) {
  const auto& mask = std::get<analyses::VoxelMask>(context.snapshot.result(query.step).result.output);
  return {mask.volume.box().first, profilesOf(context.executor, mask.found.masks.foreground)};
}

model::ThresholdsQuery::Answer answer(const QueryContext& context, const model::ThresholdsQuery& query) {
  const Array& values = context.snapshot.volume(query.volume).values;
  return query.recipe ? analyses::suggestThresholds(context.executor, values, *query.recipe, query.dark)
                      : analyses::fitThresholds(context.executor, values, query.dark);
}

}  // namespace warplens::engine
