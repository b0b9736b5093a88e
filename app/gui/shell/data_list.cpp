#include "app/gui/shell/data_list.hpp"

#include <QScopedValueRollback>

#include "app/gui/plots/histograms.hpp"
#include "app/model/catalogue.hpp"
#include "base/format.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"
#include "widgets/table/column_delegate.hpp"

namespace warplens::gui {
namespace {

using widgets::toQt;

QTreeWidgetItem* addLine(QTreeWidgetItem* parent, const std::string& text, const std::string& toolTip = {}) {
  auto* item = new QTreeWidgetItem(parent, {toQt(text)});
  item->setToolTip(0, widgets::plainToolTip(toQt(toolTip.empty() ? text : toolTip)));
  return item;
}

const QTreeWidgetItem* topOf(const QTreeWidgetItem* item) {
  return item->parent() != nullptr ? topOf(item->parent()) : item;
}

template <class Id>
std::optional<Id> keyOf(const std::map<Id, QTreeWidgetItem*>& items, const QTreeWidgetItem* item) {
  const auto found = std::ranges::find_if(items, [item](const auto& entry) { return entry.second == item; });
  return found != items.end() ? std::optional(found->first) : std::nullopt;
}

void showFacts(QTreeWidgetItem* item, const model::VolumeInfo& volume) {
  item->setText(0, toQt(formatShape(volume.box.shape) + (volume.isCropped() ? ", cropped" : "")));
  item->setToolTip(0, widgets::plainToolTip(item->text(0)));
  qDeleteAll(item->takeChildren());
  addLine(item, std::string(nameOf(volume.type)));
  if (const Geometry& geometry = volume.geometry; geometry.hasSize())
    addLine(item, formatSpacing(geometry, 3), "Voxel size: " + formatSpacing(geometry));
  item->setExpanded(true);
}

}  // namespace

DataList::DataList(Workspace& workspace, QWidget* parent) : QTreeWidget(parent), workspace_(&workspace) {
  setAccessibleName(tr("Open data"));
  setHeaderHidden(true);
  setIndentation(11);
  setRootIsDecorated(false);
  setItemDelegate(new widgets::ColumnDelegate(this));
  setVerticalScrollMode(ScrollPerPixel);
  connect(workspace_, &Workspace::dataOpened, this, &DataList::addSource);
  connect(workspace_, &Workspace::dataClosing, this, &DataList::removeSource);
  connect(workspace_, &Workspace::volumeChanged, this, [this](NodeId id) {
    showFacts(sources_.at(id)->child(sources_.at(id)->childCount() - 1), workspace_->volume(id).info);
  });
  connect(workspace_, &Workspace::stepAdded, this, &DataList::addStep);
  connect(workspace_, &Workspace::parametersChanged, this, &DataList::nameStep);
  connect(workspace_, &Workspace::statusChanged, this, &DataList::markStep);
  connect(workspace_, &Workspace::stepRemoving, this,
          [this](NodeId id) { delete steps_.extract(id).mapped(); });
  connect(workspace_, &Workspace::activated, this, [this](NodeId id) {
    const std::optional<NodeId> step = workspace_->activeStep(id);
    if (choosing_) return;
    // So that the columns of a source that comes up are in view too.
    if (currentItem() == nullptr || topOf(currentItem()) != sources_.at(id))
      scrollToItem(sources_.at(id), PositionAtTop);
    setCurrentItem(step ? steps_.at(*step) : sources_.at(id));
  });
  connect(this, &QTreeWidget::itemActivated, this, &DataList::plotColumn);
  connect(this, &QTreeWidget::itemClicked, this, &DataList::choose);
  connect(this, &QTreeWidget::itemActivated, this, &DataList::choose);
}

QSize DataList::sizeHint() const {
  return {fontMetrics().averageCharWidth() * 32, 300};
}

void DataList::addSource(NodeId id) {
  const model::Node& source = workspace_->document().at(id);

  QTreeWidgetItem* item = addLine(invisibleRootItem(), source.name, source.path);
  // In the document's order, whichever has loaded first.
  const auto place = static_cast<int>(std::distance(sources_.begin(), sources_.lower_bound(id)));
  insertTopLevelItem(place, takeTopLevelItem(indexOfTopLevelItem(item)));
  item->setIcon(0, widgets::icon(nameOf(workspace_->kindOf(id))));
  QFont bold = font();
  bold.setWeight(QFont::DemiBold);
  item->setFont(0, bold);
  if (const LiveTable* table = workspace_->table(id)) {
    auto* columns = new QTreeWidgetItem(item);
    columns_[id] = std::make_unique<ColumnItems>(workspace_->jobs(), *table, columns);
    constexpr int fewColumns = 200;
    columns->setExpanded(columns->childCount() <= fewColumns && !workspace_->document().measurerOf(id));
  } else {
    showFacts(new QTreeWidgetItem(item), workspace_->volume(id).info);
  }
  item->setExpanded(true);
  sources_[id] = item;
}

void DataList::removeSource(NodeId id) {
  columns_.erase(id);
  const QTreeWidgetItem* item = sources_.extract(id).mapped();
  std::erase_if(steps_, [&](const auto& entry) { return entry.second->parent() == item; });
  delete item;
}

void DataList::addStep(NodeId id) {
  QTreeWidgetItem* source = sources_.at(workspace_->document().dataOf(id));
  auto* item = new QTreeWidgetItem;
  source->insertChild(source->childCount() - 1, item);  // Above the facts, which can be long.
  steps_[id] = item;
  nameStep(id);
  markStep(id);
}

void DataList::nameStep(NodeId id) {
  const model::Node& step = workspace_->document().at(id);
  const auto& [field, prefix, suffix] = step.descriptor().caption;
  const Json value = step.parameters.value(field, Json());
  steps_.at(id)->setText(
      0, toQt(value.is_null() ? step.descriptor().title : prefix + model::toString(value) + suffix));
}

void DataList::markStep(NodeId id) {
  const model::Descriptor& analysis = workspace_->document().at(id).descriptor();
  const NodeState& state = workspace_->state(id);
  const bool failed = state.status == Status::failed;
  const bool marked = failed || !warningOf(state).isEmpty();
  const QString trouble =
      failed ? widgets::asSentence(widgets::toQt(state.failure.message)) : warningOf(state);
  const QString toolTip = widgets::plainToolTip(marked ? trouble : toQt(analysis.title));
  QTreeWidgetItem* item = steps_.at(id);
  if (toolTip == item->toolTip(0)) return;  // A drag changes the status at every frame.
  item->setToolTip(0, toolTip);
  item->setIcon(0, widgets::icon(marked ? "warning" : analysis.icon));
}

// A click on a source, or on one of its facts, brings it up.
void DataList::choose(const QTreeWidgetItem* item) {
  if (const std::optional<NodeId> step = keyOf(steps_, item)) {
    workspace_->activate(*step);
  } else if (const std::optional<NodeId> source = keyOf(sources_, topOf(item))) {
    // Or the list would jump to the active step, from under a double click.
    const QScopedValueRollback choosing(choosing_, true);
    workspace_->activate(*source);
  }
}

void DataList::plotColumn(const QTreeWidgetItem* item) {
  const std::optional<NodeId> source = keyOf(sources_, topOf(item));
  if (!source || !item->data(0, widgets::ColumnDelegate::factsRole).isValid()) return;
  const std::string column = item->text(0).toStdString();
  const std::optional<NodeId> existing = findHistogram(workspace_->document(), *source, column);
  const QScopedValueRollback choosing(choosing_, true);
  workspace_->activate(existing ? *existing : addHistogram(*workspace_, *source, column));
}

}  // namespace warplens::gui
