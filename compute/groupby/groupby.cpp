#include "compute/groupby/groupby.hpp"

#include "compute/backend/loops.hpp"
#include "compute/groupby/slot_rules.hpp"
#include "compute/rows/gather.hpp"

namespace warplens {
namespace {

Array renumberSlots(const Executor& executor, const groupby::Slots& slots, const Buffer<Index>& occupied) {
  const auto groupOfSlot = executor.allocate<int>(slots.count);
  forEach(executor, occupied.size(), groupby::NumberOccupied{occupied.data(), groupOfSlot.data()});
  return executor.makeArray(groupby::idTypeFor(occupied.size()), slots.rows(), {}, [&](ArrayWriter ids) {
    forEach(executor, batchesOf(slots.rows()), groupby::Renumber{slots.view(), groupOfSlot.data(), ids},
            batchSize);
  });
}

Table withColumns(Table table, std::vector<Column> columns) {
  for (Column& column : columns) table.append(std::move(column));
  return table;
}

}  // namespace

Grouping groupRows(const Executor& executor, const Table& keys, Index rows) {
  const auto [slots, keysAt, sortedKeys] = groupby::slotsOf(executor, keys, rows);
  if (!keysAt) return {sortedKeys, slots.ids, slots.count};
  const Buffer<Index> occupied = groupby::countsFrom(executor, groupby::countBySlot(executor, slots), 1);
  return {keysAt(occupied), renumberSlots(executor, slots, occupied), occupied.size()};
}

Table aggregate(const Executor& executor, const Grouping& grouping, const std::vector<Measure>& measures,
                RowFilter rows) {
  groupby::checkMeasures(measures);
  return withColumns({}, groupby::measureSlots(executor, {grouping.ids, grouping.count, 0, rows}, measures));
}

Table groupBy(const Executor& executor, const Table& keys, const std::vector<Measure>& measures, Index rows) {
  groupby::checkMeasures(measures);
  const auto [slots, keysAt, sortedKeys] = groupby::slotsOf(executor, keys, rows);
  if (!keysAt) return withColumns(sortedKeys, groupby::measureSlots(executor, slots, measures));

  const Buffer<Index> counts = groupby::countBySlot(executor, slots);
  const Buffer<Index> occupied = groupby::countsFrom(executor, counts, 1);
  // Empty slots cost less than a pass that numbers the others, unless they crowd the cells out of fast
  // memory.
  constexpr Index fewSlots = 1024;
  if (slots.count > std::max(fewSlots, 2 * occupied.size())) {
    const groupby::Slots dense{renumberSlots(executor, slots, occupied), occupied.size()};
    return withColumns(keysAt(occupied),
                       groupby::measureSlots(executor, dense, measures, gather(executor, counts, occupied)));
  }
  Table measured{groupby::measureSlots(executor, slots, measures, counts)};
  if (occupied.size() < slots.count) measured = gather(executor, measured, occupied);
  return withColumns(keysAt(occupied), std::move(measured.columns));
}

}  // namespace warplens
