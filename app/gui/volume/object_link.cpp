#include "app/gui/volume/object_link.hpp"

#include "app/model/conditions.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {

ObjectLink::ObjectLink(Workspace& workspace, NodeId objects, VolumeDisplay& display)
    : workspace_(&workspace),
      source_(objects),
      table_(workspace.table(objects)),
      display_(&display),
      condition_(table_->applied()),
      finding_(workspace.jobs()),
      ranging_(workspace.jobs()) {
  connect(display_, &VolumeDisplay::settingsChanged, this, &ObjectLink::followColumns);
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
  if (const model::ColumnInfo* chosen = table_->info().find(display_->settings().colorColumn)) return *chosen;
  const std::optional<NodeId> step = clustering();
  return step ? *table_->info().find(table_->columnsMadeBy(*step).front()) : table_->info().columns.front();
}

void ObjectLink::followColumns() {
  if (colorColumn().key != painted_) paint();
}

void ObjectLink::paint() {
  ranging_.invalidate();
  if (!shown_) return;
  const model::ColumnInfo& column = colorColumn();
  painted_ = column.key;
  const bool isByLabel = &column == &table_->info().columns.front();
  if (!isByLabel && !column.holdsClusters && column.kind != ColumnKind::text) {
    paintByValue(column);
    return;
  }
  const auto& made = workspace_->state(column.maker.value_or(source_)).result;
  const auto* clusters =
      made && column.holdsClusters ? std::get_if<model::ClusterData>(&made->view) : nullptr;
  PaintKeys keys = keysOfObjects(clusters, !table_->applied().empty());
  if (!isByLabel && clusters == nullptr)
    keys.legend.front().text = keys.sceneLegend.front().text = widgets::toQt(column.name);
  display_->setOverlay({.objects = source_,
                        .condition = table_->applied(),
                        .column = isByLabel ? "" : column.name,
                        .palette = objectPalette(clusters != nullptr)},
                       std::move(keys));
}

// The colours span only the bulk of the values, so the legend needs the extremes too.
void ObjectLink::paintByValue(const model::ColumnInfo& column) {
  ranging_.ask(tr("Colouring the objects"),
               model::StatisticsQuery{.table = source_, .columns = {column.name}},
               [this, column](const std::vector<model::ColumnStatistics>& lines) {
                 constexpr std::size_t minimum = 2;
                 constexpr std::size_t maximum = 6;
                 static_assert(std::string_view(model::Statistics::names[minimum].id) == "min" &&
                               std::string_view(model::Statistics::names[maximum].id) == "max");
                 if (lines.empty()) return;
                 const auto& values = lines.front().all.values;
                 paintWithRange(column, {values[minimum], values[maximum]});
               });
}

void ObjectLink::paintWithRange(const model::ColumnInfo& column, Interval extent) {
  ranging_.ask(tr("Colouring the objects"), model::ColorRangeQuery{source_, column.name},
               [this, column, extent](Interval range) {
                 display_->setOverlay(
                     {.objects = source_,
                      .condition = table_->applied(),
                      .column = column.name,
                      .palette = rampPalette,
                      .range = range},
                     keysOfRamp(widgets::toQt(column.title()), range, extent, !table_->applied().empty()));
               });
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
