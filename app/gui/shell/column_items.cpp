#include "app/gui/shell/column_items.hpp"

#include <QTreeWidgetItem>
#include <numeric>

#include "base/format.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/table/column_delegate.hpp"

namespace warplens::gui {

using widgets::ColumnDelegate;
using widgets::toQt;

ColumnItems::ColumnItems(Jobs& jobs, const LiveTable& table, QTreeWidgetItem* parent)
    : table_(&table), parent_(parent), channel_(jobs) {
  connect(table_, &LiveTable::columnsChanged, this, &ColumnItems::refresh);
  refresh();
}

void ColumnItems::refresh() {
  showFacts();
  model::ColumnFactsQuery query{table_->id()};
  std::map<model::Key, model::ColumnFacts> kept;
  for (const model::ColumnInfo& column : table_->info().columns) {
    if (!kept.insert(facts_.extract(column.key)).inserted) query.columns.push_back(column.name);
  }
  facts_ = std::move(kept);
  if (query.columns.empty()) return;
  channel_.ask(tr("Looking at the columns"), std::move(query),
               [this](const std::vector<model::ColumnFacts>& found) {
                 for (const model::ColumnFacts& facts : found) facts_[facts.key] = facts;
                 showFacts();
               });
}

void ColumnItems::showFacts() {
  const std::vector<model::ColumnInfo>& columns = table_->info().columns;
  parent_->setText(0, toQt(formatCount(std::ssize(columns), "column")));
  while (parent_->childCount() > std::ssize(columns)) delete parent_->child(parent_->childCount() - 1);
  for (int index = 0; index < std::ssize(columns); ++index) {
    const model::ColumnInfo& column = columns[index];
    QTreeWidgetItem* item =
        index < parent_->childCount() ? parent_->child(index) : new QTreeWidgetItem(parent_);
    const auto found = facts_.find(column.key);
    const model::ColumnFacts facts = found != facts_.end() ? found->second : model::ColumnFacts{};
    QString line = toQt(column.plainTypeName());
    if (facts.missing > 0) line += tr(", %1 missing").arg(toQt(formatCount(facts.missing)));
    item->setText(0, toQt(column.name));
    item->setData(0, ColumnDelegate::factsRole, line);
    item->setData(0, ColumnDelegate::barsRole,
                  QVariant::fromValue(QList<double>(facts.bars.begin(), facts.bars.end())));
    item->setToolTip(
        0, widgets::plainToolTip(tr("%1\n%2 (%3)\nDouble-click for a histogram, or right-click for more")
                                     .arg(item->text(0), line, toQt(column.typeName()))));
  }
}

}  // namespace warplens::gui
