#include "compute/dedup/dedup_rows.hpp"

#include "base/error.hpp"
#include "compute/backend/loops.hpp"
#include "compute/dedup/ids.hpp"
#include "compute/dedup/row_rules.hpp"
#include "compute/dedup/rules.hpp"
#include "compute/groupby/ranks.hpp"
#include "compute/rows/gather.hpp"

namespace warplens {
namespace {

Index rowsOfKeys(const std::vector<Column>& keys) {
  if (keys.empty()) throw ParameterError("columns", "there must be at least one column to compare");
  return keys.front().values.size();
}

/// Gives the lesser id of each row and then the greater. Those of a row that lacks either mean nothing.
Table orderedPairs(const Executor& executor, const std::vector<Column>& keys) {
  if (keys.size() != 2) throw ParameterError("unordered", "an unordered pair needs two columns");
  for (const Column& key : keys) pairs::requireIds(executor, key);
  const pairs::Ids ids = pairs::comparableIds(executor, keys[0], keys[1]);
  const pairs::PairView view = pairs::viewPairs(executor, ids, true);
  const auto lesser = executor.allocate<std::uint64_t>(view.rows());
  const auto greater = executor.allocate<std::uint64_t>(view.rows());
  forEach(executor, view.rows(),
          pairs::OrderEachPair{view.first, view.second, lesser.data(), greater.data()});
  return {{{"lesser", Array(lesser)}, {"greater", Array(greater)}}};
}

}  // namespace

DedupResult dedupRows(const Executor& executor, const std::vector<Column>& keys, bool keepOrder,
                      bool keepMissing) {
  const Index rows = rowsOfKeys(keys);
  groupby::Slots slots = groupby::slotsOf(executor, {keys}, rows).slots;
  const auto isComplete = keepMissing ? Buffer<std::uint8_t>() : groupby::markComplete(executor, keys, rows);
  slots.filter = {isComplete.data()};
  const Buffer<Index> counts = groupby::countBySlot(executor, slots);
  const Buffer<Index> occupied = groupby::countsFrom(executor, counts, 1);

  Words keptRows{gather(executor, groupby::firstRowBySlot(executor, slots), occupied).as<std::byte>(), true};
  Words occurrences{gather(executor, counts, occupied).as<std::byte>(), true};
  if (keepOrder) sortByKey(executor, keptRows, occurrences, std::bit_width(static_cast<std::uint64_t>(rows)));
  const Index counted = exclusiveSum(executor, counts);
  return {{occurrences.bytes.as<Index>(), counted - occupied.size(), rows - counted},
          keptRows.bytes.as<Index>()};
}

Buffer<Index> removedRows(const Executor& executor, const std::vector<Column>& keys, bool keepMissing,
                          const Buffer<Index>& keptRows) {
  const auto removed =
      groupby::markComplete(executor, keepMissing ? std::vector<Column>() : keys, rowsOfKeys(keys));
  forEach(executor, keptRows.size(), pairs::ClearKept{keptRows.data(), removed.data()});
  return positionsOfOnes(executor, removed);
}

Table sumOverDuplicates(const Executor& executor, const std::vector<Column>& keys, bool unordered,
                        const Buffer<Index>& keptRows, const std::vector<Column>& summed) {
  std::vector<Measure> measures;
  measures.reserve(summed.size());
  for (const Column& column : summed) measures.push_back({column.name, Statistic::sum, column});
  groupby::checkMeasures(measures, "sum");
  if (measures.empty()) return {};

  const Index rows = rowsOfKeys(keys);
  groupby::Slots slots =
      groupby::slotsOf(executor, unordered ? orderedPairs(executor, keys) : Table{keys}, rows).slots;
  const auto isComplete = unordered ? groupby::markComplete(executor, keys, rows) : Buffer<std::uint8_t>();
  slots.filter = {isComplete.data()};
  const auto keptSlots = executor.allocate<Index>(keptRows.size());
  forEach(executor, keptRows.size(), pairs::FindSlots{slots.view(), keptRows.data(), keptSlots.data()});
  return gather(executor, Table{groupby::measureSlots(executor, slots, measures)}, keptSlots);
}

}  // namespace warplens
