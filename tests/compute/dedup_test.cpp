#include "compute/dedup/dedup.hpp"

#include <map>

#include "compute/rows/gather.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;

WARPLENS_TEST_ON_BOTH_BACKENDS(Dedup);

struct Outcome {
  /// The kept rows, each with how often its pair occurred.
  std::vector<std::pair<Index, Index>> kept;
  Index removed = 0;
  Index missing = 0;
  Index selfPairs = 0;

  [[nodiscard]] auto fields() const { return std::tie(kept, removed, missing, selfPairs); }
};

template <class Id>
Outcome dedupWithAMap(const Gappy<Id>& first, const Gappy<Id>& second, DedupParameters parameters) {
  Outcome outcome;
  std::map<std::pair<Id, Id>, Indices> rowsOfPair;
  for (Index row = 0; row < std::ssize(first); ++row) {
    const std::optional<Id>& a = first[row];
    const std::optional<Id>& b = second[row];
    if (!a || !b) {
      ++outcome.missing;
      continue;
    }
    outcome.selfPairs += a == b ? 1 : 0;
    rowsOfPair[parameters.unordered && a > b ? std::pair(*b, *a) : std::pair(*a, *b)].push_back(row);
  }
  for (const auto& [pair, rows] : rowsOfPair) {
    const auto ascending = std::ranges::find_if(rows, [&](Index row) { return first[row] <= second[row]; });
    outcome.kept.emplace_back(ascending != rows.end() ? *ascending : rows.front(), std::ssize(rows));
    outcome.removed += std::ssize(rows) - 1;
  }
  if (parameters.keepOrder) std::ranges::sort(outcome.kept);
  return outcome;
}

Outcome run(const Executor& executor, const Column& first, const Column& second, DedupParameters parameters) {
  const DedupResult found = dedup(executor, first, second, parameters);
  Outcome outcome{.removed = found.removed, .missing = found.missing, .selfPairs = found.selfPairs};
  std::ranges::transform(executor.download(found.keptRows), executor.download(found.occurrences),
                         std::back_inserter(outcome.kept),
                         [](Index row, Index count) { return std::pair(row, count); });
  return outcome;
}

template <class Id>
Gappy<Id> drawFrom(const Gappy<Id>& pool, Index size, std::uint64_t seed) {
  Gappy<Id> ids;
  for (const Index i : uniformIntegers<Index>(size, 0, std::ssize(pool) - 1, seed)) ids.push_back(pool[i]);
  return ids;
}

template <class Id>
Column columnOf(const Executor& executor, const Gappy<Id>& ids) {
  Column column;
  if constexpr (std::is_same_v<Id, std::string>) {
    Texts texts;
    for (const auto& id : ids) texts.push_back(id.value_or(""));
    column = hostColumn("id", texts);
  } else {
    column = hostColumn("id", ids);
  }
  return column.withValues(toDevice(executor, column.values));
}

/// A table of only the ids takes another way, whichever of them comes first.
void expectTableOfKeptRows(const Executor& executor, const Column& first, const Column& second,
                           DedupParameters parameters) {
  const auto contents = [&](const Table& kept, const DedupCounts& counts) {
    const auto host = std::get<Table>(toHost(executor, kept));
    return std::tuple(cellsOf(host.columns[0]), cellsOf(host.columns[1]),
                      executor.download(counts.occurrences), counts.removed, counts.missing,
                      counts.selfPairs);
  };
  const DedupResult rows = dedup(executor, first, second, parameters);
  const Table table = parameters.unordered ? Table{{first, second}} : Table{{second, first}};
  const DedupedTable found = dedupTable(executor, table, first, second, parameters);
  EXPECT_EQ(contents(found.kept, found), contents(gather(executor, table, rows.keptRows), rows));
}

template <class Id>
void expectSameAsAMap(const Executor& executor, const Gappy<Id>& pool, Index size) {
  const Gappy<Id> first = drawFrom(pool, size, size);
  const Gappy<Id> second = drawFrom(pool, size, size + 1);
  for (const DedupParameters parameters : {DedupParameters{}, {.unordered = true}, {true, true}}) {
    EXPECT_EQ(run(executor, columnOf(executor, first), columnOf(executor, second), parameters).fields(),
              dedupWithAMap(first, second, parameters).fields())
        << size << " rows, unordered " << parameters.unordered << ", in order " << parameters.keepOrder;
    expectTableOfKeptRows(executor, columnOf(executor, first), columnOf(executor, second), parameters);
  }
}

template <class Id>
Gappy<Id> withGap(const std::vector<Id>& ids) {
  Gappy<Id> pool(ids.begin(), ids.end());
  pool.emplace_back();
  return pool;
}

TEST_P(Dedup, KeepsTheFirstAscendingRowOfEachPairUnflipped) {
  const Column first = column<int>({0, 1, 2, 3, 4, 5, 0});
  const Column second = column<int>({5, 2, 1, 2, 1, 0, 5});
  EXPECT_THAT(executor().download(dedup(executor(), first, second, {.unordered = true}).keptRows),
              ElementsAre(0, 1, 4, 3));
  // NOLINTNEXTLINE(readability-suspicious-call-argument): the swap is what is tested.
  EXPECT_THAT(executor().download(dedup(executor(), second, first, {.unordered = true}).keptRows),
              ElementsAre(5, 2, 4, 3));
}

TEST_P(Dedup, MatchesAMapAtEverySize) {
  for (const Index size : awkwardSizes) {
    expectSameAsAMap(executor(), withGap(uniformIntegers<int>(size < 1000 ? 6 : 150, -100, 100, 1)), size);
  }
}

TEST_P(Dedup, MatchesAMapForIdsOfAnyWidth) {
  for (const int bits : {1, 15, 16, 31, 32, 33, 63}) {
    const auto highest = static_cast<Index>((std::uint64_t{1} << bits) - 1);
    Gappy<Index> pool{0, highest, highest - 1, highest / 2, 1};
    expectSameAsAMap(executor(), pool, 500);
    pool.insert(pool.end(), {std::nullopt, -highest - 1});
    expectSameAsAMap(executor(), pool, 500);
  }
  expectSameAsAMap(executor(), withGap(anyValues<std::uint64_t>(40, 2)), 5000);
  expectSameAsAMap(executor(), withGap(anyValues<std::int8_t>(40, 3)), 5000);
}

TEST_P(Dedup, MatchesAMapWhenTheIdsFillEveryBitOfAKey) {
  constexpr int least = std::numeric_limits<int>::min();
  constexpr int most = std::numeric_limits<int>::max();
  Gappy<int> pool{least, least + 1, least + 2, -1, 0, 1, most - 1, most};
  std::ranges::copy(anyValues<int>(40, 4), std::back_inserter(pool));
  expectSameAsAMap(executor(), pool, 3000);
  pool.emplace_back();
  expectSameAsAMap(executor(), pool, 3000);
}

TEST_P(Dedup, CountsPairsThatRepeatVeryOften) {
  expectSameAsAMap(executor(), Gappy<int>{3, 3, 3, 3, 3, 3, 3, 4, 9}, 20'000);
}

TEST_P(Dedup, FindsSelfPairsInColumnsOfDifferentRanges) {
  EXPECT_EQ(dedup(executor(), column<int>({-5, 7, 8}), column<std::uint8_t>({7, 7, 20}), {}).selfPairs, 1);
  EXPECT_EQ(dedup(executor(), column(Indices{-1, 2}), column<std::uint64_t>({UINT64_MAX, 2}), {}).selfPairs,
            1);
}

TEST_P(Dedup, MatchesAMapWhenEveryRowIsAlike) {
  expectSameAsAMap(executor(), Gappy<int>{7}, 1000);
  expectSameAsAMap(executor(), Gappy<int>(1), 1000);
}

TEST_P(Dedup, SortsTextByItsBytesAcrossTwoDictionaries) {
  const auto pool = withGap(Texts{"b", "B", "a", "é", "10", "9", "007", "z", "ab"});
  for (const Index size : {1, 5, 12, 2000}) expectSameAsAMap(executor(), pool, size);
}

TEST_P(Dedup, ComparesNumbersWithTextAndWithWholeFloats) {
  const Column numbers = column(Indices{1, 2, 3});
  EXPECT_THAT(run(executor(), numbers, column(Texts{"2", "1", "x"}), {.unordered = true}).kept,
              ElementsAre(std::pair(0, 2), std::pair(2, 1)));
  EXPECT_THAT(run(executor(), numbers, column(Doubles{2, 1, notANumber}), {.unordered = true}).kept,
              ElementsAre(std::pair(0, 2)));
}

TEST_P(Dedup, RefusesFractions) {
  EXPECT_THAT(errorOf([&] { dedup(executor(), column<int>({1}), column(Doubles{0.5}, "price"), {}); }),
              mentions("[columns]", "\"price\""));
}

TEST_P(Dedup, CanBeCancelled) {
  EXPECT_THROW(dedup(stopped(), column<int>({1}), column<int>({2}), {}), Cancelled);
}

}  // namespace
}  // namespace warplens::test
