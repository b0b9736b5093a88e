#include "app/gui/details/summary_page.hpp"

#include "base/format.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"
#include "widgets/table/grid_view.hpp"

namespace warplens::gui {
namespace {

using model::Statistics;
using widgets::Grid;
using widgets::toQt;

struct Line {
  std::string column;
  bool ofSelection = false;
  Statistics statistics;
};

Grid gridOf(std::vector<Line> lines) {
  Grid grid{.headings = {{SummaryPage::tr("Column"), false},
                         {SummaryPage::tr("Rows"), false},
                         {SummaryPage::tr("Count")}},
            .rows = static_cast<int>(lines.size())};
  for (const Statistics::Name& name : Statistics::names) grid.headings.push_back({name.label});
  grid.cell = [lines = std::move(lines)](int row, int column) {
    const Line& line = lines[row];
    Grid::Cell cell{.background = line.ofSelection ? widgets::theme().tint : QColor()};
    switch (column) {
      case 0: cell.text = toQt(line.column); break;
      case 1: cell.text = line.ofSelection ? SummaryPage::tr("Selected") : SummaryPage::tr("All"); break;
      case 2: cell.text = toQt(formatCount(line.statistics.count)); break;
      default: cell.text = toQt(line.statistics.readable(column - 3));
    }
    return cell;
  };
  return grid;
}

}  // namespace

SummaryPage::SummaryPage(Jobs& jobs, const LiveTable& table)
    : DetailPage(tr("Summary")),
      table_(&table),
      view_(new widgets::GridView(tr("Summary"))),
      channel_(jobs, Channel::Outdated::finishesIfQuick) {
  addPart(view_);
  watch(channel_);
  connect(table_, &LiveTable::columnsChanged, this, &DetailPage::invalidate);
  connect(table_, &LiveTable::selectionChanged, this, &DetailPage::invalidate);
}

void SummaryPage::refresh() {
  std::vector<model::ColumnInfo> columns = table_->info().columns;
  // Text has only a count.
  std::ranges::stable_partition(
      columns, [](const model::ColumnInfo& column) { return column.kind != ColumnKind::text; });
  model::StatisticsQuery query{.table = table_->id(), .condition = table_->applied()};
  for (const model::ColumnInfo& column : columns) query.columns.push_back(column.name);
  channel_.ask(tr("Summarising"), std::move(query),
               [this](const std::vector<model::ColumnStatistics>& measured) {
                 std::vector<Line> lines;
                 for (const auto& [column, all, selected] : measured) {
                   lines.push_back({column, false, all});
                   if (selected) lines.push_back({column, true, *selected});
                 }
                 setNote(tr("Exact, from every row that has a finite value"));
                 view_->setGrid(gridOf(std::move(lines)));
               });
}

QString SummaryPage::copiedText() const {
  return view_->asText();
}

}  // namespace warplens::gui
