#include "compute/join/matches.hpp"

#include <format>

#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/backend/loops.hpp"
#include "compute/backend/primitives.hpp"
#include "compute/join/convert.hpp"
#include "compute/join/hash_rules.hpp"
#include "compute/join/row_rules.hpp"

namespace warplens::joining {
namespace {

/// Keys can be compared if this is the same.
std::string_view contentOf(const Column& column) {
  if (column.kind == ColumnKind::text) return "text";
  return holdsTimes(column.kind) ? "times" : "numbers";
}

struct KeyArrays {
  std::vector<Array> arrays;
  Buffer<ArrayView> views;

  KeyArrays(const Executor& executor, std::vector<Array> keys) : arrays(std::move(keys)) {
    std::vector<ArrayView> others;
    for (std::size_t key = 1; key < arrays.size(); ++key) others.push_back(arrays[key].view());
    views = executor.upload(others);
  }

  [[nodiscard]] KeysView view() const {
    return {arrays.front().view(), views.data(), static_cast<int>(views.size())};
  }
};

struct HashTable {
  HashPlaces places;
  Buffer<int> keyAt;
  Buffer<std::uint64_t> entries;
};

/// It is at most two fifths full. A try that leaves a key with no place is rare, and the next has another
/// hash.
HashTable buildHashTable(const Executor& executor, const KeysView& keys) {
  constexpr Index mostKeys = 800'000'000;
  const Index size = keys.first.size;
  if (size > mostKeys) {
    throw ParameterError("on", std::format("the other table has {}, but the most is {}",
                                           formatCount(size, "distinct key"), formatCount(mostKeys)));
  }
  const auto words = executor.allocate<std::uint64_t>(size);
  const auto present = executor.allocate<std::uint8_t>(divideUp(size, quadSize));
  for (std::uint64_t attempt = 1;; ++attempt) {
    const HashPlaces places{static_cast<std::uint32_t>(8 * divideUp(size * 5 / 4 + 32, 8)), mixBits(attempt)};
    forEach(executor, present.size(), FindWords{keys, places.seed, words.data(), present.data()}, quadSize);
    const auto keyAt = executor.filled<int>(places.slots(), 0xFF);
    if (reduce(executor, size, InsertKeys{words.data(), present.data(), places, keyAt.data()}).count > 0)
      continue;
    const auto entries = executor.allocate<std::uint64_t>(places.slots(), MemoryUse::scratch);
    forEach(executor, entries.size(), WriteEntries{words.data(), places, keyAt.data(), entries.data()});
    return {places, keyAt, entries};
  }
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
  const auto counts = groupby::countBySlot(executor, {groups.ids, groups.count, 0, {isComplete.data()}});
  return {groups, counts, groupby::countsFrom(executor, counts, 2)};
}

Matches findMatches(const Executor& executor, const Table& keys, const Table& distinct) {
  std::vector<Array> ours;
  std::vector<Array> theirs;
  for (std::size_t key = 0; key < keys.columns.size(); ++key) {
    ours.push_back(keys.columns[key].values);
    theirs.push_back(storedLike(executor, distinct.columns[key], keys.columns[key]));
  }
  const KeyArrays rows(executor, std::move(ours));
  const KeyArrays known(executor, std::move(theirs));
  const auto [places, keyAt, entries] = buildHashTable(executor, known.view());

  executor.report("Matching", 0, 1);
  Matches matches{executor.allocate<int>(keys.rows()), keyAt, executor.filled<std::uint8_t>(distinct.rows())};
  matches.matched =
      reduce(executor, divideUp(keys.rows(), quadSize),
             LookUp{rows.view(), known.view(), places, keyAt.data(), entries.data(), matches.slots.data()})
          .count;
  forEach(executor, entries.size(), MarkSeenKeys{entries.data(), keyAt.data(), matches.isSeen.data()});
  return matches;
}

Buffer<Index> rowsByMatch(const Executor& executor, const Matches& matches, bool matched) {
  const auto flags = executor.allocate<std::uint8_t>(matches.slots.size());
  forEach(executor, flags.size(), MarkByMatch{matches.slots.data(), matched, flags.data()});
  return positionsOfOnes(executor, flags);
}

}  // namespace warplens::joining
