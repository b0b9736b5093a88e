#include "app/gui/volume/object_link.hpp"

#include "app/model/conditions.hpp"

namespace warplens::gui {

ObjectLink::ObjectLink(Workspace& workspace, NodeId objects, VolumeDisplay& display)
    : workspace_(&workspace),
      source_(objects),
      table_(workspace.table(objects)),
      display_(&display),
      condition_(table_->applied()),
      finding_(workspace.jobs()) {
  connect(table_, &LiveTable::columnsChanged, this, &ObjectLink::followColumns);
  connect(table_, &LiveTable::selectionChanged, this, &ObjectLink::paint);
  connect(table_, &LiveTable::selectionChanged, this, &ObjectLink::visitSelection);
  connect(workspace_, &Workspace::activated, this, [this](NodeId id) {
    if (id == source_) followColumns();
  });
  connect(display_, &VolumeDisplay::picked, this, &ObjectLink::selectAt);
  connect(&finding_, &Channel::failed, workspace_, &Workspace::failed);
}

void ObjectLink::setShown(bool shown) {
  if (std::exchange(shown_, shown) != shown) paint();
}

std::optional<NodeId> ObjectLink::clustering() const {
  std::optional<NodeId> found;
  for (const model::ColumnInfo& column : table_->info().columns) {
    if (column.holdsClusters && column.maker && (!found || column.maker == workspace_->activeStep(source_)))
      found = column.maker;
  }
  return found;
}

const model::ColumnInfo& ObjectLink::colorColumn() const {
  const std::optional<NodeId> step = clustering();
  return step ? *table_->info().find(table_->columnsMadeBy(*step).front()) : table_->info().columns.front();
}

void ObjectLink::followColumns() {
  if (colorColumn().key != painted_) paint();
}

void ObjectLink::paint() {
  if (!shown_) return;
  painted_ = colorColumn().key;
  const std::optional<NodeId> step = clustering();
  const auto* clusters =
      step ? std::get_if<model::ClusterData>(&workspace_->state(*step).result->view) : nullptr;
  const int count = clusters != nullptr ? static_cast<int>(clusters->sizes.size()) : 0;
  display_->setOverlay({.objects = source_,
                        .condition = table_->applied(),
                        .clusters = count > 0 ? colorColumn().name : "",
                        .palette = objectPalette(count > 0)},
                       keysOfObjects(count, !table_->applied().empty()));
}

void ObjectLink::selectAt(const Shape& voxel, Qt::KeyboardModifiers modifiers) {
  if (!shown_) return;
  const model::Combine how =
      modifiers.testFlag(Qt::ControlModifier) ? model::Combine::add : model::Combine::replace;
  finding_.ask(
      tr("Finding the object"), model::FindObjectQuery{source_, voxel},
      [this, how](const model::ObjectPlace& place) {
        if (place.label > 0)
          table_->selectNow(model::combine(table_->applied(), how, model::labelsCondition({place.label})));
      });
}

void ObjectLink::visitSelection() {
  // An old condition may happen to fit one of some new objects.
  const bool isNew = std::exchange(condition_, table_->applied()) != condition_;
  if (!shown_ || !isNew || condition_.empty()) return;
  finding_.ask(tr("Finding the object"), model::FindObjectQuery{source_, display_->crosshair(), condition_},
               [this](const model::ObjectPlace& place) {
                 if (place.selected) display_->moveCrosshair(*place.selected);
               });
}

}  // namespace warplens::gui
