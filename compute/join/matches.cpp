#include "compute/join/matches.hpp"

#include <format>

#include "base/error.hpp"
#include "compute/backend/loops.hpp"
#include "compute/groupby/across.hpp"
#include "compute/groupby/ranks.hpp"
#include "compute/join/candidates.hpp"
#include "compute/join/convert.hpp"
#include "compute/join/row_rules.hpp"
#include "compute/rows/across.hpp"
#include "compute/rows/gather.hpp"

namespace warplens::joining {
namespace {

/// Keys can be compared if this is the same.
std::string_view contentOf(const Column& column) {
  if (column.kind == ColumnKind::text) return "text";
  return holdsTimes(column.kind) ? "times" : "numbers";
}

}  // namespace

Table columnsNamed(const Table& table, const std::vector<std::string>& names) {
  Table chosen;
  for (const std::string& name : names) {
    const Column* const column = table.find(name);
    if (column == nullptr) throw Error(std::format("there is no column \"{}\"", name));
    chosen.columns.push_back(*column);
  }
  return chosen;
}

OtherKeys findOtherKeys(const Executor& executor, const Table& table, const Table& other,
                        const JoinParameters& parameters) {
  const Table keys = columnsNamed(table, parameters.on);
  const Table otherKeys = columnsNamed(other, parameters.otherOn);
  if (keys.columns.empty() || keys.columns.size() != otherKeys.columns.size())
    throw ParameterError("on", "both tables need the same number of key columns, and at least one");
  for (std::size_t key = 0; key < keys.columns.size(); ++key) {
    const Column& ours = keys.columns[key];
    const Column& theirs = otherKeys.columns[key];
    if (contentOf(ours) == contentOf(theirs)) continue;
    throw ParameterError(
        "on",
        std::format(R"(column "{}" holds {}, but the other table's "{}" holds {}; change the type of one)",
                    ours.name, contentOf(ours), theirs.name, contentOf(theirs)));
  }
  const Grouping groups = groupRows(executor, otherKeys, other.rows());
  const auto isComplete = groupby::markComplete(executor, otherKeys.columns, other.rows());
  const Buffer<Index> counts = groups.homes.sum(
      executor, groupby::countBySlot(executor, {groups.ids, groups.count, 0, {isComplete.data()}}));
  const Buffer<Index> repeated = groupby::countsFrom(executor, counts, 2);
  return {groups, counts, repeated, executor.shards().sum(repeated.size())};
}

Buffer<Index> Matches::ofCandidates(const Executor& executor, const Buffer<Index>& ofKeys) const {
  return candidates ? gatherAcross(executor, ofKeys, *candidates) : ofKeys;
}

Matches findMatches(const Executor& executor, const Table& keys, Table distinct) {
  for (std::size_t key = 0; key < keys.columns.size(); ++key)
    distinct.columns[key].values = storedLike(executor, distinct.columns[key], keys.columns[key]);
  Matches matches;
  if (!executor.shards().isAlone()) {
    matches.candidates = findCandidates(executor, keys, distinct);
    distinct = gatherAcross(executor, distinct, *matches.candidates);
  }
  matches.own = lookUp(executor, keys, distinct);
  matches.matched = executor.shards().sum(matches.own.matched);
  matches.unmatched = executor.shards().sum(keys.rows() - matches.own.matched);
  return matches;
}

Buffer<Index> firstMatchesOf(const Executor& executor, const OtherKeys& keys, const Matches& matches) {
  const Grouping& groups = keys.groups;
  const Buffer<Index> firstOfSlot = groupby::firstRowBySlot(executor.alone(), {groups.ids, groups.count});
  return matches.ofCandidates(
      executor, groupby::firstRowsOfGroups(executor, groups.homes, firstOfSlot, groups.ids.size()));
}

Buffer<Index> unseenRows(const Executor& executor, const OtherKeys& keys, const Matches& matches) {
  const Grouping& groups = keys.groups;
  Array timesSeen(matches.own.isSeen);
  if (matches.candidates) {
    const Buffer<Index> seen =
        gather(executor, *matches.candidates, positionsOfOnes(executor, matches.own.isSeen));
    const Array ownSeen(ownRowsAmong(executor, seen, groups.keys.rows()));
    timesSeen =
        groups.homes.fetch(executor, Array(groupby::countBySlot(executor, {ownSeen, groups.keys.rows()})));
  }
  const auto flags = executor.allocate<std::uint8_t>(groups.ids.size());
  forEach(executor, flags.size(), MarkUnseenRows{groups.ids.view(), timesSeen.view(), flags.data()});
  return positionsOfOnes(executor, flags);
}

Buffer<Index> rowsByMatch(const Executor& executor, const Matches& matches, bool matched) {
  const auto flags = executor.allocate<std::uint8_t>(matches.own.slots.size());
  forEach(executor, flags.size(), MarkByMatch{matches.own.slots.data(), matched, flags.data()});
  return positionsOfOnes(executor, flags);
}

}  // namespace warplens::joining
