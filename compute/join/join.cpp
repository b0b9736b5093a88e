#include "compute/join/join.hpp"

#include <format>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/words.hpp"
#include "compute/groupby/room.hpp"
#include "compute/join/all_matches.hpp"
#include "compute/join/convert.hpp"
#include "compute/rows/gather.hpp"
#include "compute/rows/order.hpp"
#include "compute/rows/row_requests.hpp"
#include "compute/rows/words.hpp"

namespace warplens {
namespace joining {
namespace {

/// Gives the keys with the greatest counts, and those counts, on the host.
Table commonestKeys(const Executor& executor, Table keys, const Array& counts, Index most) {
  keys.append({"rows", counts});
  return fetchRows(executor, keys, executor.download(greatestRows(executor, counts, most)));
}

Table repeatedKeysOf(const Executor& executor, const OtherKeys& keys, Index most) {
  return commonestKeys(executor, gather(executor, keys.groups.keys, keys.repeated),
                       gather(executor, Array(keys.counts), keys.repeated), most);
}

ParameterError repeatsError(const Executor& executor, const OtherKeys& keys) {
  Table commonest = repeatedKeysOf(executor, keys, 1);
  const auto rows = commonest.columns.back().values.view().stored<Index>(0);
  commonest.columns.pop_back();
  const std::string key = joinWith(" and ", commonest.columns, [](const Column& column) {
    return column.name + " = " +
           (column.kind == ColumnKind::text ? inQuotes(formatCell(column, 0)) : formatCell(column, 0));
  });
  return {"repeats",
          std::format("the other table repeats {}: {} have {}; take the first match of each, or all",
                      formatCount(keys.allRepeated, "key"), formatCount(rows, "row"), key)};
}

/// Each added column is first laid out by slot, so that a row needs one load to find its value.
Sides withFirstMatches(const Executor& executor, Sides sides, const OtherKeys& keys, const Matches& matches,
                       bool keepsUnmatched) {
  Buffer<int> slots = matches.own.slots;
  if (!keepsUnmatched && matches.own.matched < slots.size()) {
    const Buffer<Index> rows = rowsByMatch(executor, matches, true);
    sides.first = gather(executor, sides.first, rows);
    slots = gather(executor, slots, rows);
  }
  if (sides.added.columns.empty()) return sides;
  const RowRequests firstRows(executor, sides.added.rows(), wordsOf(firstMatchesOf(executor, keys, matches)));
  for (Column& column : sides.added.columns) {
    const Array bySlot = take(executor, firstRows.gather(column.values), matches.own.keyAt, false);
    column.values = take(executor, bySlot, slots, keepsUnmatched && matches.unmatched > 0);
  }
  return sides;
}

void requireRoomForAllMatches(const Executor& executor, const Sides& sides, Int128 rows) {
  Index bytesPerRow = 0;
  for (const Table* table : {&sides.first, &sides.added}) {
    for (const Column& column : table->columns) bytesPerRow += sizeOf(column.values.type());
  }
  constexpr Index workingBytes = 2 * sizeof(Index);
  const Shards& shards = executor.shards();
  if (shards.all(fitsInMemory(executor, rows * (bytesPerRow + workingBytes) / shards.count()))) return;
  const auto capped = [](Int128 count) {
    return static_cast<Index>(std::min<Int128>(count, std::numeric_limits<Index>::max()));
  };
  throw ParameterError(
      "repeats", std::format("there is not enough memory for all matches: {} would take {}",
                             formatCount(capped(rows), "row"), formatBytes(capped(rows * bytesPerRow))));
}

Sides withMatches(const Executor& executor, Sides sides, const OtherKeys& keys, const Matches& matches,
                  const JoinParameters& parameters, Index rowsToFollow) {
  const bool keepsUnmatched = parameters.kind != JoinKind::inner;
  if (keys.allRepeated > 0 && parameters.repeats == Repeats::all) {
    const Int128 total = countAllMatches(executor, keys, matches, keepsUnmatched);
    if (total > matches.matched + (keepsUnmatched ? matches.unmatched : 0)) {
      requireRoomForAllMatches(executor, sides, total + rowsToFollow);
      return withAllMatches(executor, std::move(sides), keys, matches, keepsUnmatched);
    }
  }
  return withFirstMatches(executor, std::move(sides), keys, matches, keepsUnmatched);
}

void addOtherRows(const Executor& executor, Sides& sides, const Table& other,
                  const JoinParameters& parameters, const Buffer<Index>& rows) {
  const auto extend = [&](Column& column, const Column* source) {
    ColumnPart rest{.rows = rows.size()};
    if (source != nullptr) rest.column = source->withValues(gather(executor, source->values, rows));
    const std::string name = column.name;
    column = stackColumns(executor, {{column, column.values.size()}, rest});
    column.name = name;
  };
  for (Column& column : sides.first.columns) {
    const auto key = std::ranges::find(parameters.on, column.name);
    extend(column, key == parameters.on.end() ? nullptr
                                              : other.find(parameters.otherOn[key - parameters.on.begin()]));
  }
  for (Column& column : sides.added.columns) extend(column, other.find(column.name));
}

}  // namespace
}  // namespace joining

JoinResult join(const Executor& executor, const Table& table, const Table& other,
                const JoinParameters& parameters) {
  using namespace joining;
  const OtherKeys keys = findOtherKeys(executor, table, other, parameters);
  if (keys.allRepeated > 0 && parameters.repeats == Repeats::refuse && parameters.kind != JoinKind::anti)
    throw repeatsError(executor, keys);
  const Matches matches = findMatches(executor, columnsNamed(table, parameters.on), keys.groups.keys);
  const Buffer<Index> unseen = unseenRows(executor, keys, matches);
  JoinResult result{
      {}, matches.matched, matches.unmatched, executor.shards().sum(unseen.size()), keys.allRepeated};
  if (parameters.kind == JoinKind::anti) {
    result.table = gather(executor, table, rowsByMatch(executor, matches, false));
    return result;
  }

  const Index rowsToFollow = parameters.kind == JoinKind::full ? result.otherUnmatched : 0;
  Sides sides = withMatches(executor, {table, columnsNamed(other, parameters.take)}, keys, matches,
                            parameters, rowsToFollow);
  if (rowsToFollow > 0) addOtherRows(executor, sides, other, parameters, unseen);
  result.table = std::move(sides.first);
  for (Column& column : sides.added.columns) result.table.append(std::move(column));
  return result;
}

JoinProblems findJoinProblems(const Executor& executor, const Table& table, const Table& other,
                              const JoinParameters& parameters, Index most) {
  using namespace joining;
  const OtherKeys otherKeys = findOtherKeys(executor, table, other, parameters);
  const Table keys = columnsNamed(table, parameters.on);
  const Buffer<Index> rows = rowsByMatch(executor, findMatches(executor, keys, otherKeys.groups.keys), false);
  Table unmatched = groupBy(executor, gather(executor, keys, rows), {{.name = "rows"}}, rows.size());
  const Array counts = unmatched.columns.back().values;
  unmatched.columns.pop_back();
  return {commonestKeys(executor, unmatched, counts, most), repeatedKeysOf(executor, otherKeys, most)};
}

}  // namespace warplens
