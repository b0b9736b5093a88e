#include "compute/groupby/groupby.hpp"

#include "compute/backend/loops.hpp"
#include "compute/codes/codes.hpp"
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
  if (!keysAt) return groupby::mergeGroups(executor, sortedKeys, slots.ids, slots.count);
  const Buffer<Index> occupied = groupby::countsFrom(executor, groupby::countBySlot(executor, slots), 1);
  return groupby::mergeGroups(executor, keysAt(occupied), renumberSlots(executor, slots, occupied),
                              occupied.size());
}

Table aggregate(const Executor& executor, const Grouping& grouping, const std::vector<Measure>& measures,
                RowFilter rows) {
  groupby::checkMeasures(measures);
  return withColumns({}, groupby::measureGroups(executor, {grouping.ids, grouping.count, 0, rows},
                                                grouping.homes, measures));
}

Array spreadToRows(const Executor& executor, const Grouping& grouping, const Array& ofGroups) {
  return decode(executor, grouping.ids, grouping.homes.fetch(executor, ofGroups));
}

Table groupBy(const Executor& executor, const Table& keys, const std::vector<Measure>& measures, Index rows) {
  groupby::checkMeasures(measures);
  const auto withMeasures = [&](const Grouping& groups, const Buffer<Index>& rowCounts) {
    return withColumns(groups.keys, groupby::measureGroups(executor, {groups.ids, groups.count}, groups.homes,
                                                           measures, rowCounts));
  };
  const auto [slots, keysAt, sortedKeys] = groupby::slotsOf(executor, keys, rows);
  if (!keysAt) return withMeasures(groupby::mergeGroups(executor, sortedKeys, slots.ids, slots.count), {});

  const Buffer<Index> counts = groupby::countBySlot(executor, slots);
  const Buffer<Index> occupied = groupby::countsFrom(executor, counts, 1);
  // Empty slots cost less than a pass that numbers the others, unless they crowd the cells out of fast
  // memory, or would travel.
  constexpr Index fewSlots = 1024;
  if (!executor.shards().isAlone() || slots.count > std::max(fewSlots, 2 * occupied.size())) {
    const Array ids = renumberSlots(executor, slots, occupied);
    return withMeasures(groupby::mergeGroups(executor, keysAt(occupied), ids, occupied.size()),
                        gather(executor, counts, occupied));
  }
  Table measured{groupby::measureSlots(executor, slots, measures, counts)};
  if (occupied.size() < slots.count) measured = gather(executor, measured, occupied);
  return withColumns(keysAt(occupied), std::move(measured.columns));
}

}  // namespace warplens
