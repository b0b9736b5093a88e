#include <format>

#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/codes/codes.hpp"
#include "compute/groupby/room.hpp"
#include "compute/groupby/slots.hpp"
#include "compute/rows/gather.hpp"

namespace warplens {
namespace {

void requireRoomToPivot(const Executor& executor, const Column& across, Index values, Index measures,
                        const Grouping& down) {
  constexpr Index mostColumns = 1000;
  const Index columns = values * measures;
  if (columns > mostColumns) {
    throw ParameterError("pivot", std::format("column \"{}\" has {}, which would make {}, but the most is {}",
                                              across.name, formatCount(values, "value"),
                                              formatCount(columns, "column"), formatCount(mostColumns)));
  }
  // A cell's counts and exact totals take this much while it is measured.
  constexpr Index workingBytes = 64;
  const Index rowBytes = columns * Index{sizeof(double)};
  const Index held = std::max(down.count, down.homes.own().size());
  const Index bytesPerRow = 2 * rowBytes + values * workingBytes;
  const bool fits = held * values <= groupby::mostSlots && fitsInMemory(executor, Int128{held} * bytesPerRow);
  if (executor.shards().all(fits)) return;
  const Index rows = down.homes.total();
  throw ParameterError(
      "pivot", std::format("there is not enough memory for {} by {}, which take {}", formatCount(rows, "row"),
                           formatCount(columns, "column"), formatBytes(rows * rowBytes)));
}

/// Gives a slot for every group, whether or not it has rows on this rank.
groupby::Slots slotsOfAllGroups(const Executor& executor, const Grouping& grouping) {
  const groupby::Homes& homes = grouping.homes;
  return {homes.isAlone() ? grouping.ids : decode(executor, grouping.ids, Array(homes.groupOfSlot())),
          homes.total()};
}

}  // namespace

Table pivot(const Executor& executor, const Table& keys, const Column& across,
            const std::vector<Measure>& measures) {
  groupby::checkMeasures(measures);
  const Grouping down = groupRows(executor, keys, across.values.size());
  const Grouping along = groupRows(executor, {{across}}, across.values.size());
  const Index values = along.homes.total();
  requireRoomToPivot(executor, across, values, std::ssize(measures), down);

  // The cells of a row lie together, so that they have the home of its keys.
  const groupby::Slots cells =
      groupby::crossSlots(executor, {down.ids, down.count}, slotsOfAllGroups(executor, along));
  const std::vector<Column> measured =
      groupby::measureGroups(executor, cells, down.homes.divided(executor, values), measures);
  const Column headings = fetchRows(executor, along.keys, 0, values).columns.front();
  Table table = down.keys;
  for (Index value = 0; value < values; ++value) {
    const std::string heading =
        headings.values.view().isMissing(value) ? "missing" : formatCell(headings, value);
    const Buffer<Index> cellsOfValue = groupby::countUp(executor, value, down.homes.own().size(), values);
    for (const Column& measure : measured) {
      Column column = measure.withValues(gather(executor, measure.values, cellsOfValue));
      column.name = measured.size() > 1 ? heading + " " + measure.name : heading;
      table.append(std::move(column));
    }
  }
  return table;
}

}  // namespace warplens
