#include "app/gui/shell/column_items.hpp"

#include <QTreeWidgetItem>
#include <numeric>

#include "base/format.hpp"
#include "compute/histogram/histogram.hpp"
#include "compute/summary/summary.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/table/column_delegate.hpp"

namespace warplens::gui {
namespace {

using widgets::ColumnDelegate;
using widgets::toQt;

/// The usual histogram, with neighbouring bins averaged until they fit.
QList<double> smallHistogram(const Executor& executor, const Column& column) {
  std::vector<Index> counts;
  try {
    counts = (column.kind == ColumnKind::text ? countCategories(executor, column)
                                              : histogram(executor, column.values, {}))
                 .counts;
  } catch (const Error&) {
    return {};  // It has no values, or none that bins can hold. Its own histogram says which.
  }
  constexpr Index mostBars = 22;
  const Index bins = std::ssize(counts);
  const Index bars = std::min(bins, mostBars);
  QList<double> heights;
  double tallest = 1;
  for (Index bar = 0; bar < bars; ++bar) {
    const auto first = counts.begin() + bar * bins / bars;
    const auto last = counts.begin() + (bar + 1) * bins / bars;
    heights << static_cast<double>(std::reduce(first, last)) / static_cast<double>(last - first);
    tallest = std::max(tallest, heights.back());
  }
  for (double& height : heights) height /= tallest;
  return heights;
}

}  // namespace

ColumnItems::ColumnItems(Jobs& jobs, const LiveTable& table, QTreeWidgetItem* parent)
    : table_(&table), parent_(parent), channel_(jobs, Lane::lengthy, Channel::Outdated::finishes) {
  connect(table_, &LiveTable::columnsChanged, this, &ColumnItems::refresh);
  refresh();
}

void ColumnItems::refresh() {
  showFacts();
  const auto find = [table = table_->whole(), known = facts_](const Executor& executor) {
    FactsByArray facts;
    for (const Column& column : table.columns) {
      executor.report("", std::ssize(facts), std::ssize(table.columns));
      const auto found = known.find(column.values.id());
      facts[column.values.id()] = found != known.end() ? found->second
                                                       : Facts{summarize(executor, column.values).missing,
                                                               smallHistogram(executor, column)};
    }
    return facts;
  };
  channel_.request(tr("Looking at the columns"), find, [this](FactsByArray facts) {
    facts_ = std::move(facts);
    showFacts();
  });
}

void ColumnItems::showFacts() {
  const std::vector<Column>& columns = table_->whole().columns;
  parent_->setText(0, toQt(formatCount(std::ssize(columns), "column")));
  while (parent_->childCount() > std::ssize(columns)) delete parent_->child(parent_->childCount() - 1);
  for (int index = 0; index < std::ssize(columns); ++index) {
    const Column& column = columns[index];
    QTreeWidgetItem* item =
        index < parent_->childCount() ? parent_->child(index) : new QTreeWidgetItem(parent_);
    const auto found = facts_.find(column.values.id());
    const Facts facts = found != facts_.end() ? found->second : Facts{};
    QString line = toQt(column.typeName());
    if (facts.missing > 0) line += tr(", %1 missing").arg(toQt(formatCount(facts.missing)));
    item->setText(0, toQt(column.name));
    item->setData(0, ColumnDelegate::factsRole, line);
    item->setData(0, ColumnDelegate::barsRole, QVariant::fromValue(facts.bars));
    item->setToolTip(
        0, widgets::plainToolTip(tr("%1\n%2\nDouble-click for a histogram").arg(item->text(0), line)));
  }
}

}  // namespace warplens::gui
