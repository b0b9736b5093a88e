#include "app/gui/details/rows_page.hpp"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>

#include "app/gui/plots/table_menus.hpp"
#include "app/gui/session/group_link.hpp"
#include "app/gui/support/context_menu.hpp"
#include "app/gui/support/words.hpp"
#include "app/model/chain.hpp"
#include "app/model/conditions.hpp"
#include "base/format.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/table/clipboard.hpp"
#include "widgets/table/rows_view.hpp"

namespace warplens::gui {

using Form = model::ChosenRowsQuery::Form;

RowsPage::RowsPage(const QString& title, Workspace& workspace, NodeId id)
    : DetailPage(title),
      workspace_(&workspace),
      id_(id),
      table_(workspace.isOpen(id) ? workspace.table(id) : nullptr),
      onlySelected_(new QCheckBox(tr("Only selected"))),
      view_(new widgets::RowsView),
      sorting_(workspace.jobs(), Channel::Outdated::finishesIfQuick),
      fetching_(workspace.jobs()),
      revealing_(workspace.jobs()),
      choosing_(workspace.jobs()),
      copying_(workspace.jobs()),
      isOfObjects_(workspace.document().measurerOf(id).has_value()) {
  addControl(onlySelected_);
  onlySelected_->setVisible(table_ != nullptr && !table_->applied().empty());
  addPart(view_);
  connect(onlySelected_, &QCheckBox::toggled, this, [this] {
    view_->clearChosen();
    view_->scrollTo(0);
    fetchPage();
  });
  connect(view_, &widgets::RowsView::pageWanted, this, &RowsPage::fetchPage);
  connect(view_, &widgets::RowsView::sortRequested, this, &RowsPage::sortBy);
  connect(view_, &widgets::RowsView::rowActivated, this, &RowsPage::rowActivated);
  const auto keepOrder = [this] { wanted_ = asked_ = sorted_; };
  connect(&sorting_, &Channel::cancelled, this, keepOrder);
  connect(&sorting_, &Channel::failed, this, keepOrder);
  for (const Channel* channel : {&sorting_, &fetching_, &choosing_, &copying_})
    connect(channel, &Channel::failed, workspace_, &Workspace::failed);
  connect(workspace_, &Workspace::resultChanged, this, [this](NodeId step) {
    if (step == id_) invalidate();
  });
  if (table_ != nullptr) followTable();
  if (isOfObjects_) linkToObjects();
  const model::Node& node = workspace.document().at(id);
  if (const auto grouper =
          node.descriptor().groupKeysField.empty() ? grouperOf(workspace.document(), id) : id)
    linkToGroups(*grouper);
  connect(view_, &widgets::RowsView::menuRequested, this, &RowsPage::showMenu);
}

void RowsPage::setColoredColumn(const std::string& column) {
  if (std::exchange(coloredColumn_, column) != column) invalidate();
}

void RowsPage::linkToGroups(NodeId grouper) {
  choosing_.disconnect(workspace_);
  connect(&choosing_, &Channel::failed, this, [this](const Failure& failure) {
    emit workspace_->told(widgets::asSentence(widgets::toQt(failure.message)));
  });
  connect(view_, &widgets::RowsView::rowsChosen, this, [this, grouper] {
    const model::Node& step = workspace_->document().at(grouper);
    if (isFiltered() || step.followsSelection) return;
    model::ChosenRowsQuery query = chosenRows(Form::keys);
    query.keys = subjectsOfKeys(step, table_ == nullptr);
    choosing_.ask(tr("Selecting the groups"), std::move(query), [this](const std::string& condition) {
      workspace_->table(workspace_->document().dataOf(id_))->selectNow(condition);
    });
  });
}

void RowsPage::showMenu(int column, int row, QPoint global) {
  const model::ColumnInfo info = view_->page().columns[column];
  showContextMenu(*this, global, [&](QMenu& menu) {
    menu.addAction(tr("S&ort This List"), this, [this, column] {
      if (column < std::ssize(view_->page().columns)) sortBy(column);
    });
    if (table_ == nullptr) return;
    if (row >= 0) {
      const std::string& cell = view_->page().cells[row][column].text;
      const std::string condition =
          model::oneOfCondition(expression::quoteName(info.name), {model::literalOf(info.kind, cell)});
      addRowActions(menu, *workspace_, id_, condition,
                    cell.empty() ? tr("Rows That Lack It")
                                 : tr("Rows with “%1”").arg(widgets::withoutMnemonics(shortened(cell, 20))));
    }
    menu.addSeparator();
    addColumnActions(menu, *workspace_, id_, info);
  });
}

void RowsPage::followTable() {
  connect(table_, &LiveTable::columnsChanged, this, &DetailPage::invalidate);
  connect(table_, &LiveTable::selectionChanged, this, [this] {
    if (onlySelected_->isChecked()) view_->clearChosen();  // Other rows are about to take their places.
    onlySelected_->setVisible(!table_->applied().empty());
    invalidate();
  });
}

void RowsPage::linkToObjects() {
  connect(view_, &widgets::RowsView::rowsChosen, this, [this] {
    if (isFiltered()) return;  // The other rows would vanish from under the mouse.
    choosing_.ask(tr("Selecting the objects"), chosenRows(Form::labels),
                  [this](std::string condition) { table_->selectNow(chosen_ = std::move(condition)); });
  });
  connect(table_, &LiveTable::selectionChanged, this, [this] {
    if (table_->applied() == chosen_ && !chosen_.empty()) return;
    chosen_.clear();
    view_->clearChosen();
    revealSelection();
  });
}

void RowsPage::revealSelection() {
  revealing_.invalidate();
  if (table_->applied().empty() || onlySelected_->isChecked()) return;
  revealing_.ask(tr("Finding the row"), model::FindRowQuery{list()}, [this](std::optional<Index> row) {
    if (row) view_->reveal(*row);
  });
}

// The order goes from ascending to descending, and then back to that of the file.
void RowsPage::sortBy(int column) {
  const std::string& name = view_->page().columns[column].name;
  if (wanted_.column != name) {
    wanted_ = {name};
  } else {
    wanted_ = wanted_.descending ? Order{} : Order{name, true};
  }
  view_->scrollTo(0);
  refresh();
}

std::optional<model::Key> RowsPage::keyOf(const std::string& column) const {
  if (table_ != nullptr) {
    const model::ColumnInfo* found = table_->info().find(column);
    return found != nullptr ? std::optional(found->key) : std::nullopt;
  }
  const bool isShown = std::ranges::count(view_->page().columns, column, &model::ColumnInfo::name) > 0;
  return isShown ? std::optional(workspace_->state(id_).result->key) : std::nullopt;
}

void RowsPage::refresh() {
  if (const std::optional<model::Key> key = keyOf(wanted_.column); !key) {
    if (orderKey_) view_->clearChosen();
    sorting_.invalidate();
    orderKey_.reset();
    wanted_ = asked_ = sorted_ = {};
  } else if (wanted_.key = *key; std::exchange(asked_, wanted_) != wanted_) {
    sorting_.ask(tr("Sorting"), model::SortQuery{id_, wanted_.column, wanted_.descending},
                 [this, order = wanted_](model::Key rows) {
                   view_->clearChosen();
                   sorted_ = order;
                   orderKey_ = rows;
                   fetchPage();
                 });
  }
  fetchPage();
}

void RowsPage::fetchPage() {
  if (!workspace_->state(id_).result) return;
  fetching_.ask(tr("Fetching rows"), model::RowsQuery{list(), view_->firstWanted(), view_->countWanted()},
                [this, order = sorted_](model::RowPage rows) { showPage(std::move(rows), order); });
}

void RowsPage::showPage(model::RowPage rows, const Order& order) {
  widgets::Page page{std::move(rows)};
  const auto column = std::ranges::find(page.columns, order.column, &model::ColumnInfo::name);
  if (page.isSorted && column != page.columns.end())
    page.sortColumn = static_cast<int>(column - page.columns.begin());
  page.descending = order.descending;
  page.isMeasured = isOfObjects_;
  page.coloredColumn = coloredColumn_;
  // Objects are listed in half the width.
  const std::string columns = isOfObjects_ ? "" : ", " + formatCount(std::ssize(page.columns), "column");
  setNote(widgets::toQt(formatCount(page.total, "row") + columns));
  // A new engine does not have the order.
  const bool hasLostOrder = !page.isSorted && !order.column.empty() && order == sorted_ && !sorting_.isBusy();
  view_->setPage(std::move(page));
  if (!hasLostOrder) return;
  asked_ = sorted_ = {};
  refresh();
}

bool RowsPage::isFiltered() const {
  return table_ != nullptr && !table_->applied().empty() && onlySelected_->isChecked();
}

model::RowList RowsPage::list() const {
  return {id_, table_ != nullptr ? table_->applied() : "", isFiltered(), orderKey_};
}

model::ChosenRowsQuery RowsPage::chosenRows(Form form) const {
  model::ChosenRowsQuery query{.list = list(), .form = form};
  for (const auto& [first, end] : view_->chosen().ranges()) query.ranges.push_back({first, end});
  return query;
}

bool RowsPage::copy() {
  if (view_->chosen().count() == 0) return false;
  copying_.ask(tr("Copying rows"), chosenRows(widgets::guardsFormulas() ? Form::guardedCells : Form::cells),
               [](const std::string& text) { QApplication::clipboard()->setText(widgets::toQt(text)); });
  return true;
}

}  // namespace warplens::gui
