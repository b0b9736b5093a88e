#include "compute/join/join.hpp"

#include <numeric>

#include "compute/join/append.hpp"
#include "compute/join/matches.hpp"
#include "tests/compute/messy_tables.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/in_shards.hpp"

namespace warplens::test {
namespace {

class JoinAcross : public TablesTest {
 protected:
  using Describe = std::function<std::string(const Executor&, const Table&, const Table&)>;

  void expectAsOnOneShard(const Table& table, const Table& other, const Describe& describe) const {
    const std::string expected = describe(executor(), table, other);
    inShards(executor(), [&](const Executor& rank) {
      EXPECT_TRUE(describe(rank, shardOf(rank, table), shardOf(rank, other)) == expected)
          << table.rows() << " and " << other.rows() << " rows";
    });
  }

  void expectJoinAsOnOneShard(const Table& table, const Table& other,
                              const JoinParameters& parameters) const {
    SCOPED_TRACE(joinWith(", ", parameters.on));
    expectAsOnOneShard(table, other, [&](const Executor& rank, const Table& own, const Table& ownOther) {
      const JoinResult joined = join(rank, own, ownOther, parameters);
      const JoinProblems problems = findJoinProblems(rank, own, ownOther, parameters, 3);
      return std::format("{} {} {} {} ", joined.matched, joined.unmatched, joined.otherUnmatched,
                         joined.repeatedKeys) +
             bytesOf(rank, joined.table) + bytesOf(rank.alone(), problems.unmatched) +
             bytesOf(rank.alone(), problems.repeated);
    });
  }

  [[nodiscard]] Column numbered(Index rows) const {
    Indices numbers(rows);
    std::iota(numbers.begin(), numbers.end(), 0);
    return column(numbers, "row");
  }
};
WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(JoinAcross);

constexpr std::array everyJoinKind{JoinKind::left, JoinKind::inner, JoinKind::full, JoinKind::anti};

TEST_P(JoinAcross, MessyKeysMatchAsOnOneShard) {
  const std::vector<std::pair<Texts, Texts>> keys{{{"text"}, {"text"}},
                                                  {{"narrow"}, {"real"}},
                                                  {{"day"}, {"time"}},
                                                  {{"wide", "whole", "flag"}, {"wide", "whole", "flag"}}};
  for (int turn = 0; const auto& [rows, otherRows] : {std::pair{0, 5}, {5, 0}, {2, 3}, {30, 90}, {400, 12}}) {
    const Table table = messyKeys(rows, 1);
    Table other = messyKeys(otherRows, 50);
    other.append(numbered(otherRows));
    ++turn;
    for (const auto& [on, otherOn] : keys) {
      const Table narrow = joining::columnsNamed(table, on);
      for (const Repeats repeats : {Repeats::first, Repeats::all}) {
        expectJoinAsOnOneShard(narrow, other,
                               {on, otherOn, {"row", "narrow"}, everyJoinKind.at(++turn % 3), repeats});
      }
    }
  }
}

TEST_P(JoinAcross, ManyKeysMeetByTheirHash) {
  const Table table{{column(uniformIntegers(3'001, 0, 4'000, 1), "id")}};
  const Table other{{column(uniformIntegers<Index>(2'003, 1'000, 5'000, 2), "id"), numbered(2'003)}};
  for (const JoinKind kind : everyJoinKind) {
    for (const Repeats repeats : {Repeats::first, Repeats::all})
      expectJoinAsOnOneShard(table, other, {{"id"}, {"id"}, {"row"}, kind, repeats});
  }
}

TEST_P(JoinAcross, TheMatchesOfOneRowAreSharedOut) {
  const Table table{{column(std::vector{1, 7, 2}, "id")}};
  const Table other{{column(std::vector(1'000, 7), "id"), numbered(1'000)}};
  const JoinParameters parameters{{"id"}, {"id"}, {"row"}, JoinKind::inner, Repeats::all};
  expectJoinAsOnOneShard(table, other, parameters);
  inShards(executor(), [&](const Executor& rank) {
    EXPECT_EQ(join(rank, shardOf(rank, table), shardOf(rank, other), parameters).table.rows(),
              rank.shards().evenly(1'000).own().size());
  });
}

TEST_P(JoinAcross, RefusalsAndSuggestionsAreTheSame) {
  expectAsOnOneShard(messyKeys(300, 1), messyKeys(40, 50),
                     [](const Executor& rank, const Table& own, const Table& other) {
                       std::string text = errorOf([&] { join(rank, own, other, {{"text"}, {"text"}}); });
                       for (const KeySuggestion& keys : suggestKeys(rank, own, other))
                         text += keys.column + keys.otherColumn;
                       return text;
                     });
}

TEST_P(JoinAcross, AppendedTablesFollowEachOther) {
  for (const auto& [rows, otherRows] : {std::pair{0, 0}, {0, 2}, {1, 1}, {300, 41}}) {
    // Each name then has two kinds of column.
    Table other = messyKeys(otherRows, 50);
    for (std::size_t i = 0; i + 1 < other.columns.size(); ++i)
      std::swap(other.columns[i].name, other.columns[i + 1].name);
    other.columns.back().name = "only here";
    expectAsOnOneShard(messyKeys(rows, 1), other,
                       [](const Executor& rank, const Table& own, const Table& ownOther) {
                         return bytesOf(rank, appendTables(rank, {{"a", own}, {"", ownOther}}));
                       });
  }
}

}  // namespace
}  // namespace warplens::test
