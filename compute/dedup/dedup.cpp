#include "compute/dedup/dedup.hpp"

#include <ranges>

#include "compute/backend/loops.hpp"
#include "compute/dedup/ids.hpp"
#include "compute/dedup/kept_rows.hpp"
#include "compute/dedup/sorted_pairs.hpp"
#include "compute/rows/across.hpp"
#include "compute/rows/gather.hpp"
#include "compute/summary/summary.hpp"

namespace warplens {
namespace {

/// Two columns of ids, ready to be sorted.
struct PairColumns {
  pairs::Ids comparable;
  /// In an ordered pair each column keeps its own order: numbers stay numbers beside a column of text.
  pairs::Ids ids;
  pairs::PairView view;
  std::optional<pairs::PairCode> code;

  PairColumns(const Executor& executor, const Column& first, const Column& second, bool unordered) {
    pairs::requireIds(executor, first);
    pairs::requireIds(executor, second);
    comparable = pairs::comparableIds(executor, first, second);
    ids = unordered ? comparable : pairs::Ids{first.values, second.values};
    view = pairs::viewPairs(executor, ids, unordered);
    code = pairs::PairCode::of(
        view, summarize(executor, ids.first).missing + summarize(executor, ids.second).missing > 0);
  }

  [[nodiscard]] DedupCounts countsOf(const Executor& executor, const pairs::SortedPairs& sorted) const {
    pairs::SpecialRows special = sorted.special;
    if (ids.first.id() != comparable.first.id()) {
      special =
          reduce(executor, view.quads(), pairs::CodePairs{pairs::viewPairs(executor, comparable, false)});
    }
    return {sorted.occurrences, executor.shards().sum(sorted.starts.rows - sorted.starts.count),
            special.missing, special.selfPairs};
  }
};

void dropSelfPairs(const Executor& executor, const pairs::Ids& comparable, DedupResult& result) {
  const auto isUnequal = executor.allocate<std::uint8_t>(comparable.first.size());
  forEach(executor, isUnequal.size(),
          pairs::MarkUnequal{comparable.first.view(), comparable.second.view(), isUnequal.data()});
  const Buffer<Index> places = positionsOfOnes(executor, gatherAcross(executor, isUnequal, result.keptRows));
  result.removed += executor.shards().sum(result.keptRows.size() - places.size());
  result.keptRows = gather(executor, result.keptRows, places);
  result.occurrences = gather(executor, result.occurrences, places);
}

DedupResult findKeptRows(const Executor& executor, const PairColumns& columns,
                         const DedupParameters& parameters) {
  const pairs::SortedPairs sorted = pairs::sortPairs(executor, columns.ids, columns.view, columns.code, true);
  DedupResult result{columns.countsOf(executor, sorted), executor.allocate<Index>(sorted.starts.count)};
  forEach(executor, sorted.starts.rows,
          pairs::CollectRows{sorted.starts, sorted.rows.view(), result.keptRows.data()});
  if (parameters.dropSelfPairs && result.selfPairs > 0) dropSelfPairs(executor, columns.comparable, result);
  if (parameters.keepOrder) pairs::restoreInputOrder(executor, columns.view.rows(), result);
  return result;
}

/// The table has only the two columns, whose stored integers are the ids.
DedupedTable findKeptIds(const Executor& executor, Table table, const PairColumns& columns,
                         const pairs::PairCode& code) {
  const pairs::SortedPairs sorted = pairs::sortPairs(executor, columns.ids, columns.view, code, false);
  pairs::CollectIds rule{
      sorted.starts, code, sorted.keys.view(), {columns.view.first.lowest, columns.view.second.lowest}};
  int side = table.columns.front().values.id() == columns.ids.first.id() ? 0 : 1;
  for (Column& column : table.columns) {
    column.values = executor.makeArray(column.values.type(), sorted.starts.count, column.values.rescale(),
                                       [&](ArrayWriter writer) { rule.columns[side++ % 2] = writer; });
  }
  forEach(executor, sorted.starts.rows, rule);
  return {columns.countsOf(executor, sorted), std::move(table)};
}

bool holdsOnlyIds(const Table& table, const pairs::Ids& ids) {
  const auto arrayOf = [](const Column& column) { return column.values.id(); };
  return !isFloat(ids.first.type()) && !isFloat(ids.second.type()) &&
         std::ranges::is_permutation(table.columns | std::views::transform(arrayOf),
                                     std::array{ids.first.id(), ids.second.id()});
}

}  // namespace

DedupResult dedup(const Executor& executor, const Column& first, const Column& second,
                  const DedupParameters& parameters) {
  return findKeptRows(executor, {executor, first, second, parameters.unordered}, parameters);
}

DedupedTable dedupTable(const Executor& executor, const Table& table, const Column& first,
                        const Column& second, const DedupParameters& parameters) {
  const PairColumns columns(executor, first, second, parameters.unordered);
  if (columns.code && !parameters.keepOrder && !parameters.dropSelfPairs && holdsOnlyIds(table, columns.ids))
    return findKeptIds(executor, table, columns, *columns.code);
  const DedupResult found = findKeptRows(executor, columns, parameters);
  return {static_cast<const DedupCounts&>(found), gatherAcross(executor, table, found.keptRows)};
}

Buffer<Index> removedRows(const Executor& executor, const Column& first, const Column& second,
                          const Buffer<Index>& keptRows) {
  const auto removed = executor.allocate<std::uint8_t>(first.values.size());
  forEach(executor, removed.size(),
          pairs::MarkPresent{first.values.view(), second.values.view(), removed.data()});
  return pairs::rowsNotKept(executor, removed, keptRows);
}

}  // namespace warplens
