#include <cmath>

#include "app/analyses/support/describe.hpp"
#include "app/engine/queries/handlers.hpp"
#include "compute/display/scatter.hpp"
#include "compute/rows/gather.hpp"

namespace warplens::engine {
namespace {

Index cellAlong(Interval range, int cells, bool logarithmic, double value) {
  const double share = logarithmic ? std::log(value / range.low) / std::log(range.high / range.low)
                                   : (value - range.low) / range.width();
  return share >= 0 && share <= 1 ? std::min(static_cast<int>(share * cells), cells - 1) : -1;
}

std::optional<Index> countInCellAt(const Executor& executor, const ScatterData& data, const Viewport& cells,
                                   double x, double y) {
  const Index column = cellAlong(cells.x, cells.width, cells.logX, x);
  const Index line = cellAlong(cells.y, cells.height, cells.logY, y);
  if (column < 0 || line < 0) return std::nullopt;
  return densityGrid(executor, data, cells).counts[line * cells.width + column];
}

}  // namespace

model::NearestRowQuery::Answer answer(const QueryContext& context, const model::NearestRowQuery& query) {
  const model::ScatterQuery& plot = query.plot;
  const JoinedTable& table = context.snapshot.table(plot.table);
  const Column& x = columnOf(table, plot.x).column;
  const Column& y = columnOf(table, plot.y).column;
  const std::optional<Index> row = nearestRow(context.executor, {x.values, y.values}, plot.viewport);
  if (!row) return std::nullopt;

  constexpr std::size_t mostColumns = 10;
  Table told{{x}};
  const auto add = [&](const Column& column) {
    if (told.columns.size() < mostColumns && told.find(column.name) == nullptr) told.append(column);
  };
  add(y);
  if (const Column* color = table.table.find(plot.color)) add(*color);
  std::ranges::for_each(table.table.columns, add);
  told = fetchRows(context.executor, told, *row, 1);

  model::NearestRow nearest{*row, told.find(plot.x)->values.view().value(0),
                            told.find(plot.y)->values.view().value(0)};
  const model::TextGrid cells = analyses::readableGrid(told);
  for (std::size_t i = 0; i < told.columns.size(); ++i) nearest.cells.push_back({cells[0][i], cells[1][i]});
  if (query.density) {
    ScatterData data{x.values, y.values};
    if (const auto selected = shownSelection(context.executor, context.snapshot, plot.table, plot.condition))
      data.selection = selected->selection;
    nearest.rowsInCell = countInCellAt(context.executor, data, *query.density, nearest.x, nearest.y);
  }
  return nearest;
}

}  // namespace warplens::engine
