#include "app/gui/shell/data_list.hpp"

#include <QContextMenuEvent>
#include <QScopedValueRollback>

#include "app/gui/plots/table_menus.hpp"
#include "app/gui/shell/add_step_dialog.hpp"
#include "app/gui/support/ask_name.hpp"
#include "app/gui/support/context_menu.hpp"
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
    const QTreeWidgetItem* item = sources_.at(id).item;
    showFacts(item->child(item->childCount() - 1), workspace_->volume(id).info);
  });
  connect(workspace_, &Workspace::activated, this, &DataList::showSource);
  connect(&workspace.session(), &Session::documentChanged, this, [this] {
    for (const auto& [id, source] : sources_)
      source.item->setText(0, toQt(workspace_->document().at(id).name));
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
  item->setHidden(true);
  Source& added = sources_[id] = {item, std::make_unique<StepItems>(*workspace_, id, item)};
  item->setIcon(0, widgets::icon(nameOf(workspace_->kindOf(id))));
  QFont bold = font();
  bold.setWeight(QFont::DemiBold);
  item->setFont(0, bold);
  if (const LiveTable* table = workspace_->table(id)) {
    auto* columns = new QTreeWidgetItem(item);
    added.columns = std::make_unique<ColumnItems>(workspace_->jobs(), *table, columns);
    constexpr int fewColumns = 200;
    columns->setExpanded(columns->childCount() <= fewColumns && !workspace_->document().measurerOf(id));
  } else {
    showFacts(new QTreeWidgetItem(item), workspace_->volume(id).info);
  }
  item->setExpanded(true);
}

void DataList::removeSource(NodeId id) {
  const QTreeWidgetItem* item = sources_.at(id).item;
  sources_.erase(id);
  if (shown_ == id) shown_ = {};
  delete item;
}

void DataList::showSource(NodeId id) {
  if (std::exchange(shown_, id) != id) {
    for (const auto& [other, source] : sources_) source.item->setHidden(other != id);
    scrollToTop();
  }
  if (choosing_) return;
  const Source& source = sources_.at(id);
  const NodeId step = workspace_->activeStep(id).value_or(id);
  setCurrentItem(source.steps->itemOf(step) != nullptr ? source.steps->itemOf(step) : source.item);
}

void DataList::choose(const QTreeWidgetItem* item) {
  // The list must not jump to the active step, from under a double click.
  const QScopedValueRollback choosing(choosing_, true);
  if (sources_.contains(shown_))
    workspace_->activate(sources_.at(shown_).steps->stepOf(item).value_or(shown_));
}

const model::ColumnInfo* DataList::columnOf(const QTreeWidgetItem* item) const {
  if (!item->data(0, widgets::ColumnDelegate::factsRole).isValid()) return nullptr;
  return &workspace_->table(shown_)->info().columns.at(indexFromItem(item).row());
}

void DataList::plotColumn(const QTreeWidgetItem* item) {
  const model::ColumnInfo* column = columnOf(item);
  if (column == nullptr) return;
  const QScopedValueRollback choosing(choosing_, true);
  workspace_->activate(histogramOfColumn(*workspace_, shown_, std::string(column->name)));
}

void DataList::contextMenuEvent(QContextMenuEvent* event) {
  const QTreeWidgetItem* item =
      event->reason() == QContextMenuEvent::Mouse ? itemAt(event->pos()) : currentItem();
  if (!sources_.contains(shown_)) return;
  showContextMenu(*this, event->globalPos(), [&](QMenu& menu) {
    if (const std::optional<NodeId> step = sources_.at(shown_).steps->stepOf(item)) {
      addStepActions(menu, *workspace_, *step);
    } else if (const model::ColumnInfo* column = item != nullptr ? columnOf(item) : nullptr) {
      addColumnActions(menu, *workspace_, shown_, *column);
    } else {
      menu.addAction(widgets::icon("add"), tr("&Add Step…"), this,
                     [this] { askForStep(this, *workspace_, shown_); });
      menu.addAction(widgets::icon("rename"), tr("&Rename…"), this,
                     [this] { askToRenameData(this, *workspace_, shown_); });
      menu.addAction(tr("Appl&y Steps to Many Files…"), this, &DataList::batchRequested);
    }
  });
}

void askToRenameData(QWidget* parent, Workspace& workspace, NodeId data) {
  const std::optional<std::string> name =
      askForName(parent, DataList::tr("Rename the tab"), workspace.document().at(data).name);
  if (name && workspace.isOpen(data)) renameData(workspace, data, *name);
}

}  // namespace warplens::gui
