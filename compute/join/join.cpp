#include "compute/join/join.hpp"

#include <format>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/words.hpp"
#include "compute/backend/loops.hpp"
#include "compute/groupby/ranks.hpp"
#include "compute/groupby/room.hpp"
#include "compute/join/convert.hpp"
#include "compute/join/matches.hpp"
#include "compute/join/row_rules.hpp"
#include "compute/rows/gather.hpp"
#include "compute/rows/order.hpp"

namespace warplens {
namespace joining {
namespace {

/// These are the first table's columns and the added ones, with the same rows.
struct Sides {
  Table first;
  Table added;
};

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
                      formatCount(keys.repeated.size(), "key"), formatCount(rows, "row"), key)};
}

Buffer<Index> unseenRows(const Executor& executor, const OtherKeys& keys, const Matches& matches) {
  const auto flags = executor.allocate<std::uint8_t>(keys.groups.ids.size());
  forEach(executor, flags.size(),
          MarkUnseenRows{keys.groups.ids.view(), matches.isSeen.data(), flags.data()});
  return positionsOfOnes(executor, flags);
}

/// Each added column is first laid out by slot, so that a row needs one load to find its value.
Sides withFirstMatches(const Executor& executor, Sides sides, const OtherKeys& keys, const Matches& matches,
                       bool keepsUnmatched) {
  Buffer<int> slots = matches.slots;
  if (!keepsUnmatched && matches.matched < slots.size()) {
    const Buffer<Index> rows = rowsByMatch(executor, matches, true);
    sides.first = gather(executor, sides.first, rows);
    slots = gather(executor, slots, rows);
  }
  const Buffer<Index> firstRows = groupby::firstRowBySlot(executor, {keys.groups.ids, keys.groups.count});
  for (Column& column : sides.added.columns) {
    const Array bySlot = take(executor, gather(executor, column.values, firstRows), matches.keyAt, false);
    column.values = take(executor, bySlot, slots, matches.matched < slots.size());
  }
  return sides;
}

void requireRoomForAllMatches(const Executor& executor, const Sides& sides, Int128 rows) {
  Index bytesPerRow = 0;
  for (const Table* table : {&sides.first, &sides.added}) {
    for (const Column& column : table->columns) bytesPerRow += sizeOf(column.values.type());
  }
  constexpr Index workingBytes = 2 * sizeof(Index);
  if (fitsInMemory(executor, rows * (bytesPerRow + workingBytes))) return;
  const auto capped = [](Int128 count) {
    return static_cast<Index>(std::min<Int128>(count, std::numeric_limits<Index>::max()));
  };
  throw ParameterError(
      "repeats", std::format("there is not enough memory for all matches: {} would take {}",
                             formatCount(capped(rows), "row"), formatBytes(capped(rows * bytesPerRow))));
}

Sides withAllMatches(const Executor& executor, Sides sides, const OtherKeys& keys, const Matches& matches,
                     bool keepsUnmatched, Index rowsToFollow) {
  const Index size = matches.slots.size();
  const Copies copies{matches.slots.data(), matches.keyAt.data(), keys.counts.data(), keepsUnmatched ? 1 : 0};
  const Int128 total = reduce(executor, size, SumCopies{copies}).count;
  if (total == (keepsUnmatched ? size : matches.matched))
    return withFirstMatches(executor, std::move(sides), keys, matches, keepsUnmatched);
  requireRoomForAllMatches(executor, sides, total + rowsToFollow);

  const auto offsets = executor.allocate<Index>(size);
  forEach(executor, size, WriteCopies{copies, offsets.data()});
  const auto rows = executor.allocate<Index>(exclusiveSum(executor, offsets));
  const auto otherRows = executor.allocate<Index>(rows.size());
  const Buffer<Index> rowsByKey = sortedRows(executor, keys.groups.ids, false);
  const Buffer<Index> starts = groupby::countBySlot(executor, {keys.groups.ids, keys.groups.count});
  exclusiveSum(executor, starts);
  forEach(
      executor, rows.size(),
      PairRows{copies, offsets.data(), size, rowsByKey.data(), starts.data(), rows.data(), otherRows.data()});

  sides.first = gather(executor, sides.first, rows);
  for (Column& column : sides.added.columns)
    column.values = take(executor, column.values, otherRows, keepsUnmatched && matches.matched < size);
  return sides;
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
  const bool hasRepeats = keys.repeated.size() > 0;
  if (hasRepeats && parameters.repeats == Repeats::refuse && parameters.kind != JoinKind::anti)
    throw repeatsError(executor, keys);
  const Matches matches = findMatches(executor, columnsNamed(table, parameters.on), keys.groups.keys);
  const Buffer<Index> unseen = unseenRows(executor, keys, matches);
  JoinResult result{{}, matches.matched, table.rows() - matches.matched, unseen.size(), keys.repeated.size()};
  if (parameters.kind == JoinKind::anti) {
    result.table = gather(executor, table, rowsByMatch(executor, matches, false));
    return result;
  }

  const bool keepsUnmatched = parameters.kind != JoinKind::inner;
  const Index rowsToFollow = parameters.kind == JoinKind::full ? unseen.size() : 0;
  Sides sides{table, columnsNamed(other, parameters.take)};
  sides = hasRepeats && parameters.repeats == Repeats::all
              ? withAllMatches(executor, sides, keys, matches, keepsUnmatched, rowsToFollow)
              : withFirstMatches(executor, sides, keys, matches, keepsUnmatched);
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
