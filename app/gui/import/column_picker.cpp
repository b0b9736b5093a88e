#include "app/gui/import/column_picker.hpp"

#include <QActionGroup>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <ranges>

#include "app/model/source_fields.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {

using model::Json;
using widgets::toQt;

ColumnPicker::ColumnPicker(const Json& options)
    : firstChoice_(options.value(model::readColumnsId, Json())),
      types_(model::toReadOptions(model::validate(model::fileFields(), options)).types) {
  setAccessibleName(tr("Columns"));
  setHeaderLabels({tr("Column"), tr("Type")});
  setRootIsDecorated(false);
  setUniformRowHeights(true);
  setSelectionMode(NoSelection);
  setTextElideMode(Qt::ElideMiddle);
  header()->setStretchLastSection(false);
  header()->setSectionResizeMode(0, QHeaderView::Stretch);
  setColumnWidth(1, fontMetrics().horizontalAdvance("timestamp ▾") + 16);

  connect(this, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) {
    const std::string& name = names_[indexOfTopLevelItem(item)];
    if (item->checkState(0) == Qt::Checked) {
      dropped_.erase(name);
    } else {
      dropped_.insert(name);
    }
    emit ticksEdited();
  });
  connect(this, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item, int column) {
    if (column == 1) askForType(item);
  });
}

void ColumnPicker::setColumns(const std::vector<model::ColumnInfo>& columns) {
  const QSignalBlocker blocker(this);
  const Json choice = std::exchange(firstChoice_, {});
  names_.clear();
  while (topLevelItemCount() > std::ssize(columns)) delete topLevelItem(topLevelItemCount() - 1);
  for (int i = 0; const model::ColumnInfo& column : columns) {
    names_.push_back(column.name);
    if (!choice.empty() && std::ranges::count(choice, Json(column.name)) == 0) dropped_.insert(column.name);
    QTreeWidgetItem* item = i < topLevelItemCount() ? topLevelItem(i) : new QTreeWidgetItem(this);
    ++i;
    item->setText(0, toQt(column.name));
    item->setToolTip(0, widgets::plainToolTip(item->text(0)));
    item->setCheckState(0, isTicked(column.name) ? Qt::Checked : Qt::Unchecked);
    item->setText(1, toQt(column.typeName()) + " ▾");
    item->setToolTip(1, tr("Click, or press →, to choose the type"));
    QFont typeFont = font();
    typeFont.setBold(types_.contains(column.name));
    item->setFont(1, typeFont);
  }
}

void ColumnPicker::updateOptions(Json& options) const {
  if (names_.empty()) return;
  Json ticked = Json::array();
  Json types;
  for (const std::string& name : names_) {
    if (isTicked(name)) ticked.push_back(name);
    if (types_.contains(name)) types.push_back(name + '=' + types_.at(name));
  }
  options[model::readColumnsId] = ticked.size() < names_.size() ? ticked : Json();
  options[model::typesId] = types;
}

void ColumnPicker::tickAll(bool ticked) {
  dropped_ = ticked ? std::set<std::string>() : std::set(names_.begin(), names_.end());
  {
    const QSignalBlocker blocker(this);
    for (int i = 0; i < topLevelItemCount(); ++i)
      topLevelItem(i)->setCheckState(0, ticked ? Qt::Checked : Qt::Unchecked);
  }
  emit ticksEdited();
}

void ColumnPicker::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Right && currentItem() != nullptr) {
    askForType(currentItem());
    return;
  }
  if (event->key() == Qt::Key_Space) setCurrentItem(currentItem(), 0);  // Where the tick is.
  QTreeWidget::keyPressEvent(event);
}

void ColumnPicker::askForType(QTreeWidgetItem* item) {
  const std::string name = names_[indexOfTopLevelItem(item)];
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  auto* group = new QActionGroup(menu);
  const auto add = [&](const QString& label, const std::string& type) {
    QAction* action = menu->addAction(label, this, [this, name, type] {
      types_.erase(name);
      if (!type.empty()) types_[name] = type;
      emit typeEdited();
    });
    group->addAction(action)->setCheckable(true);
    action->setChecked(types_.contains(name) ? types_.at(name) == type : type.empty());
  };
  add(tr("Auto"), {});
  menu->addSeparator();
  for (const std::string_view type : std::views::reverse(io::columnTypeNames))
    add(toQt(type), std::string(type));
  menu->popup(viewport()->mapToGlobal(visualRect(indexFromItem(item, 1)).bottomLeft()));
}

}  // namespace warplens::gui
