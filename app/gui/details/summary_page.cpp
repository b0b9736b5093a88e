#include "app/gui/details/summary_page.hpp"

#include "base/format.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"
#include "widgets/table/grid_view.hpp"

namespace warplens::gui {
namespace {

using project::Statistics;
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
      known_(std::make_shared<std::map<std::uint64_t, Statistics>>()),
      channel_(jobs, Lane::lengthy, Channel::Outdated::finishesIfQuick) {
  addPart(view_);
  watch(channel_);
  connect(table_, &LiveTable::columnsChanged, this, &DetailPage::invalidate);
  connect(table_, &LiveTable::selectionChanged, this, &DetailPage::invalidate);
}

void SummaryPage::refresh() {
  Table table = table_->whole();
  // Text has only a count.
  std::ranges::stable_partition(table.columns,
                                [](const Column& column) { return column.kind != ColumnKind::text; });
  const auto measure = [table, selection = table_->selection(), known = known_](const Executor& executor) {
    std::vector<Line> lines;
    Index done = 0;
    for (const Column& column : table.columns) {
      executor.report("", done++, std::ssize(table.columns));
      if (!known->contains(column.values.id()))
        known->emplace(column.values.id(), project::measureColumn(executor, column));
      lines.push_back({column.name, false, known->at(column.values.id())});
      if (!selection) continue;
      lines.push_back(
          {column.name, true, project::measureColumn(executor, column, RowFilter::of(selection))});
    }
    return lines;
  };
  channel_.request(tr("Summarising"), measure, [this](std::vector<Line> lines) {
    setNote(tr("Exact, from every row that has a finite value"));
    view_->setGrid(gridOf(std::move(lines)));
  });
}

QString SummaryPage::copiedText() const {
  return view_->asText();
}

}  // namespace warplens::gui
