#include "app/gui/volume/object_link.hpp"

#include "app/project/conditions.hpp"
#include "compute/backend/primitives.hpp"
#include "compute/components/measure.hpp"
#include "compute/rows/gather.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::gui {
namespace {

/// A voxel of the one selected object, unless the crosshair is on it already.
std::optional<Shape> voxelToVisit(const Executor& executor, const project::ObjectPicture& found,
                                  const Table& table, const Selection& selection, const Shape& crosshair) {
  const Index row = executor.download(positionsOfOnes(executor, selection.flags)).front();
  const Box box = found.volume.box();
  if (labelAt(executor, found.objects, box, crosshair) == row + 1) return std::nullopt;
  const Table cells = fetchRows(executor, table, row, 1);
  Vector3 centroid{};
  for (int axis = 0; axis < 3; ++axis)
    centroid.at(axis) = cells.find(std::string("centroid_") + axisLetter(axis))->values.view().value(0);
  return nearestVoxel(executor, found.objects, box, row + 1, centroid);
}

}  // namespace

ObjectLink::ObjectLink(Session& session, SourceId objects, VolumeDisplay& display)
    : session_(&session),
      source_(objects),
      table_(session.table(objects)),
      display_(&display),
      painting_(session.jobs(), Lane::views, Channel::Outdated::finishes),
      finding_(session.jobs(), Lane::views, Channel::Outdated::finishes) {
  connect(table_, &LiveTable::columnsChanged, this, &ObjectLink::followColumns);
  connect(table_, &LiveTable::selectionChanged, this, &ObjectLink::paint);
  connect(table_, &LiveTable::selectionChanged, this, &ObjectLink::visitSelection);
  connect(session_, &Session::activated, this, [this](SourceId id) {
    if (id == source_) followColumns();
  });
  connect(display_, &VolumeDisplay::picked, this, &ObjectLink::selectAt);
  // It is quick, and colours of other objects must not stay.
  connect(&painting_, &Channel::cancelled, this, &ObjectLink::paint);
  for (const Channel* channel : {&painting_, &finding_})
    connect(channel, &Channel::failed, session_, &Session::failed);
}

void ObjectLink::setShown(bool shown) {
  if (std::exchange(shown_, shown) == shown) return;
  painting_.invalidate();
  paint();
}

Array ObjectLink::colorKey() const {
  const std::optional<StepId> step = session_->findStep(source_, "kmeans");
  const std::vector<std::string> names =
      step ? table_->working().columnsMadeBy(*step) : std::vector<std::string>();
  return table_->whole().find(names.empty() ? "label" : names.front())->values;
}

void ObjectLink::followColumns() {
  if (colorKey().id() != painted_) paint();
}

void ObjectLink::paint() {
  if (!shown_) return;
  painted_ = colorKey().id();
  const bool clustered = painted_ != table_->whole().find("label")->values.id();
  const auto make = [found = session_->source(source_).objects, selection = table_->selection(),
                     labels = clustered ? colorKey() : Array()](const Executor& executor) {
    const int count = labels.size() > 0 ? static_cast<int>(summarize(executor, labels).storedMax) + 1 : 0;
    return std::pair{Overlay{found.volume, paintObjects(executor, found.objects, labels.view(),
                                                        RowFilter::of(selection), objectPalette(count > 0))},
                     keysOfObjects(count, selection.has_value())};
  };
  painting_.request(tr("Colouring the objects"), make, [this](std::pair<Overlay, PaintKeys> painted) {
    display_->setOverlay(std::move(painted.first), std::move(painted.second));
  });
}

void ObjectLink::selectAt(const Shape& voxel, Qt::KeyboardModifiers modifiers) {
  if (!shown_) return;
  const project::Combine how =
      modifiers.testFlag(Qt::ControlModifier) ? project::Combine::add : project::Combine::replace;
  finding_.request(
      tr("Finding the object"),
      [found = session_->source(source_).objects, voxel](const Executor& executor) {
        return labelAt(executor, found.objects, found.volume.box(), voxel);
      },
      [this, how](Index label) {
        if (label > 0)
          table_->select(project::combine(table_->applied(), how, project::labelsCondition({label})));
      });
}

void ObjectLink::visitSelection() {
  const std::optional<Selection>& selection = table_->selection();
  // An old condition may happen to fit one of some new objects.
  const bool isNew = std::exchange(condition_, table_->applied()) != condition_;
  if (!shown_ || !isNew || !selection || selection->count != 1) return;
  finding_.request(
      tr("Finding the object"),
      [found = session_->source(source_).objects, table = table_->whole(), one = *selection,
       crosshair = display_->crosshair()](const Executor& executor) {
        return voxelToVisit(executor, found, table, one, crosshair);
      },
      [this](const std::optional<Shape>& voxel) {
        if (voxel) display_->moveCrosshair(*voxel);
      });
}

}  // namespace warplens::gui
