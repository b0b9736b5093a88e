#include "compute/dedup/dedup_rows.hpp"

#include "base/error.hpp"
#include "compute/backend/loops.hpp"
#include "compute/dedup/ids.hpp"
#include "compute/dedup/kept_rows.hpp"
#include "compute/dedup/row_rules.hpp"
#include "compute/groupby/across.hpp"
#include "compute/groupby/ranks.hpp"
#include "compute/rows/across.hpp"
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

/// Keeps a row for each key of this rank's rows, in the order of the keys.
DedupResult dedupOwnRows(const Executor& executor, const std::vector<Column>& keys, bool keepMissing) {
  const Index rows = rowsOfKeys(keys);
  groupby::Slots slots = groupby::slotsOf(executor, {keys}, rows).slots;
  const auto isComplete = keepMissing ? Buffer<std::uint8_t>() : groupby::markComplete(executor, keys, rows);
  slots.filter = {isComplete.data()};
  const Buffer<Index> counts = groupby::countBySlot(executor, slots);
  const Buffer<Index> occupied = groupby::countsFrom(executor, counts, 1);
  DedupResult result{{gather(executor, counts, occupied)},
                     gather(executor, groupby::firstRowBySlot(executor, slots), occupied)};
  result.missing = rows - exclusiveSum(executor, counts);
  return result;
}

/// Of the rows that several ranks have kept for one key, the first stays.
void mergeKeptRows(const Executor& executor, const std::vector<Column>& keys, DedupResult& result) {
  const groupby::Homes homes = groupby::mergeGroups(executor, gather(executor, Table{keys}, result.keptRows),
                                                    {}, result.keptRows.size())
                                   .homes;
  result.occurrences = homes.sum(executor, result.occurrences);
  result.keptRows = groupby::firstRowsOfGroups(executor, homes, result.keptRows, rowsOfKeys(keys));
}

}  // namespace

DedupResult dedupRows(const Executor& executor, const std::vector<Column>& keys, bool keepOrder,
                      bool keepMissing) {
  const Shards& shards = executor.shards();
  DedupResult result = dedupOwnRows(executor.alone(), keys, keepMissing);
  if (!shards.isAlone()) mergeKeptRows(executor, keys, result);
  if (keepOrder) pairs::restoreInputOrder(executor, rowsOfKeys(keys), result);
  result.removed = shards.sum(rowsOfKeys(keys) - result.missing - result.keptRows.size());
  result.missing = shards.sum(result.missing);
  return result;
}

Buffer<Index> removedRows(const Executor& executor, const std::vector<Column>& keys, bool keepMissing,
                          const Buffer<Index>& keptRows) {
  const auto removed =
      groupby::markComplete(executor, keepMissing ? std::vector<Column>() : keys, rowsOfKeys(keys));
  return pairs::rowsNotKept(executor, removed, keptRows);
}

Table sumOverDuplicates(const Executor& executor, const std::vector<Column>& keys, bool unordered,
                        const Buffer<Index>& keptRows, const std::vector<Column>& summed) {
  std::vector<Measure> measures;
  measures.reserve(summed.size());
  for (const Column& column : summed) measures.push_back({column.name, Statistic::sum, column});
  groupby::checkMeasures(measures, "sum");
  if (measures.empty()) return {};

  const Index rows = rowsOfKeys(keys);
  const Grouping groups = groupRows(executor, unordered ? orderedPairs(executor, keys) : Table{keys}, rows);
  const auto isComplete = unordered ? groupby::markComplete(executor, keys, rows) : Buffer<std::uint8_t>();
  const Buffer<Index> keptGroups =
      gatherAcross(executor, groupby::groupOfEachRow(executor, groups), keptRows);
  return gatherAcross(executor, aggregate(executor, groups, measures, {isComplete.data()}), keptGroups);
}

}  // namespace warplens
