#include <format>

#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/backend/loops.hpp"
#include "compute/groupby/room.hpp"
#include "compute/groupby/slot_rules.hpp"
#include "compute/rows/gather.hpp"

namespace warplens {
namespace {

void requireRoomToPivot(const Executor& executor, const Column& across, Index values, Index measures,
                        Index rows) {
  constexpr Index mostColumns = 1000;
  const Index columns = values * measures;
  if (columns > mostColumns) {
    throw ParameterError("pivot", std::format("column \"{}\" has {}, which would make {}, but the most is {}",
                                              across.name, formatCount(values, "value"),
                                              formatCount(columns, "column"), formatCount(mostColumns)));
  }
  // A cell's counts and exact totals take this much while it is measured.
  constexpr Index workingBytes = 64;
  const Index bytes = rows * columns * Index{sizeof(double)};
  if (rows * values > groupby::mostSlots ||
      !fitsInMemory(executor, 2 * bytes + rows * values * workingBytes)) {
    throw ParameterError(
        "pivot", std::format("there is not enough memory for {} by {}, which take {}",
                             formatCount(rows, "row"), formatCount(columns, "column"), formatBytes(bytes)));
  }
}

}  // namespace

Table pivot(const Executor& executor, const Table& keys, const Column& across,
            const std::vector<Measure>& measures) {
  groupby::checkMeasures(measures);
  const Grouping down = groupRows(executor, keys, across.values.size());
  const Grouping along = groupRows(executor, {{across}}, across.values.size());
  requireRoomToPivot(executor, across, along.count, std::ssize(measures), down.count);

  const groupby::Slots cells =
      groupby::crossSlots(executor, {along.ids, along.count}, {down.ids, down.count});
  const std::vector<Column> measured = groupby::measureSlots(executor, cells, measures);
  const Column headings = fetchRows(executor, along.keys, 0, along.count).columns.front();
  const auto cellsOfValue = executor.allocate<Index>(down.count);
  Table table = down.keys;
  for (Index value = 0; value < along.count; ++value) {
    const std::string heading =
        headings.values.view().isMissing(value) ? "missing" : formatCell(headings, value);
    forEach(executor, down.count, groupby::CountUp{value * down.count, cellsOfValue.data()});
    for (const Column& measure : measured) {
      Column column = measure.withValues(gather(executor, measure.values, cellsOfValue));
      column.name = measured.size() > 1 ? heading + " " + measure.name : heading;
      table.append(std::move(column));
    }
  }
  return table;
}

}  // namespace warplens
