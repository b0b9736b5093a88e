#include "compute/join/join.hpp"

#include <numeric>

#include "tests/compute/messy_tables.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;

/// These are positions in the two tables, or -1.
using RowPairs = std::vector<std::pair<Index, Index>>;

struct NaiveJoin : JoinResult {
  RowPairs pairs;

  NaiveJoin(const std::vector<KeyCells>& keys, const std::vector<KeyCells>& otherKeys,
            const JoinParameters& parameters) {
    std::map<KeyCells, Indices> known;
    for (Index row = 0; row < std::ssize(otherKeys); ++row) {
      if (lacksAny(otherKeys[row])) continue;
      Indices& rows = known[otherKeys[row]];
      rows.push_back(row);
      repeatedKeys += rows.size() == 2 ? 1 : 0;
    }
    std::vector<bool> isSeen(otherKeys.size());
    for (Index row = 0; row < std::ssize(keys); ++row) {
      const Indices& matches = known[keys[row]];
      for (const Index match : matches) isSeen[match] = true;
      add(row, matches, parameters);
    }
    for (Index row = 0; row < std::ssize(otherKeys); ++row) {
      if (isSeen[row]) continue;
      ++otherUnmatched;
      if (parameters.kind == JoinKind::full) pairs.emplace_back(-1, row);
    }
  }

 private:
  void add(Index row, const Indices& matches, const JoinParameters& parameters) {
    ++(matches.empty() ? unmatched : matched);
    if (matches.empty() && parameters.kind != JoinKind::inner) pairs.emplace_back(row, -1);
    if (parameters.kind == JoinKind::anti) return;
    for (const Index match : matches) {
      pairs.emplace_back(row, match);
      if (parameters.repeats != Repeats::all) break;
    }
  }
};

class Join : public TablesTest {
 protected:
  [[nodiscard]] Column rowNumbers(Index rows, const std::string& name) const {
    std::vector<int> numbers(rows);
    std::iota(numbers.begin(), numbers.end(), 0);
    return column(numbers, name);
  }

  void expectNaiveJoin(const Executor& where, Table table, Table other, JoinKind kind,
                       Repeats repeats) const {
    const JoinParameters parameters{namesOf(table), namesOf(other), {"theirs"}, kind, repeats};
    SCOPED_TRACE(joinWith(",", parameters.on) + " with " + joinWith(",", parameters.otherOn));
    const NaiveJoin naive(rowsIn(table), rowsIn(other), parameters);
    table.append(rowNumbers(table.rows(), "ours"));
    other.append(rowNumbers(other.rows(), "theirs"));
    const JoinResult found = join(where, table, other, parameters);
    const auto counts = [](const JoinResult& result) {
      return Indices{result.matched, result.unmatched, result.otherUnmatched, result.repeatedKeys};
    };
    EXPECT_EQ(counts(found), counts(naive));

    const std::vector<KeyCells> ours = rowsIn(table);
    const std::vector<KeyCells> theirs = rowsIn(other);
    std::vector<KeyCells> expected;
    for (const auto& [row, otherRow] : naive.pairs) {
      KeyCells& cells = expected.emplace_back(row >= 0 ? ours[row] : theirs[otherRow]);
      if (row < 0) cells.back() = {};
      if (kind != JoinKind::anti) cells.push_back(otherRow >= 0 ? theirs[otherRow].back() : KeyCell{});
    }
    EXPECT_EQ(rowsIn(found.table), expected);
  }

  [[nodiscard]] std::string firstSuggestion(const Table& table, const Table& other) const {
    const std::vector<KeySuggestion> found = suggestKeys(executor(), table, other);
    return found.empty() ? "none" : found[0].column + " " + found[0].otherColumn;
  }
};
WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(Join);

TEST_P(Join, AgreesWithANaiveOneOnKeysOfEveryKind) {
  for (const auto& [rows, otherRows] : RowPairs{{0, 0}, {0, 5}, {9, 0}, {3, 20}, {67, 6}}) {
    const std::vector<Table> ours = keyChoices(messyKeys(rows, 1));
    const std::vector<Table> theirs = keyChoices(messyKeys(otherRows, 100));
    for (std::size_t i = 0; i < ours.size(); ++i) {
      for (const JoinKind kind : {JoinKind::left, JoinKind::inner, JoinKind::full, JoinKind::anti}) {
        for (const Repeats repeats : {Repeats::first, Repeats::all})
          expectNaiveJoin(executor(), ours[i], theirs[i], kind, repeats);
      }
    }
  }
}

TEST_P(Join, MatchesByValueAcrossTypes) {
  Table keys = messyKeys(60, 1);
  keys.append(column(Doubles(drawnFrom<double>({0x1p63, -0x1p63, 0x1p64, 127, 128, 0.1F}, 60, 2)), "edges"));
  keys.append(
      ofKind(ColumnKind::timestamp, drawnFrom<Index>({-86'400, 0, 1, 1'728'000'000}, 60, 3), "seconds"));
  for (const Column& ours : keys.columns) {
    for (const Column& theirs : keys.columns) {
      const auto content = [](ColumnKind kind) {
        return std::pair(kind == ColumnKind::text, holdsTimes(kind));
      };
      if (content(ours.kind) == content(theirs.kind)) {
        expectNaiveJoin(executor(), {{ours}}, {{theirs}}, JoinKind::left, Repeats::first);
      } else {
        EXPECT_THAT(errorOf([&] { join(executor(), keys, keys, {{ours.name}, {theirs.name}}); }),
                    mentions("[on]", inQuotes(ours.name), inQuotes(theirs.name)));
      }
    }
  }
}

TEST_P(Join, FindsManyKeysAlsoInPieces) {
  for (const Indices& ids : {anyValues<Index>(9000, 1), uniformIntegers<Index>(9000, 0, 9000, 2)}) {
    const auto keys = [&](Index rows, std::uint64_t seed) {
      return Table{
          {column(drawnFrom(ids, rows, seed), "id"), column(uniformIntegers(rows, 0, 1, seed + 1), "part")}};
    };
    const Table table = keys(20'003, 3);
    const Table other = keys(10'001, 5);
    expectNaiveJoin(executor(), table, other, JoinKind::full, Repeats::all);
    expectNaiveJoin(executor().inPiecesOf(30'000), {{table.columns[0]}}, {{other.columns[0]}},
                    JoinKind::inner, Repeats::first);
  }
}

TEST_P(Join, SharesTheFirstTableAndKeepsWhatAddedColumnsMean) {
  const Table table{{column(std::vector{3, 4, 5}, "id"), column(Texts{"a", "b", "c"}, "name")}};
  const Table other{{column(Doubles{5, 3}, "id"), column(Texts{"five", ""}, "name"),
                     ofKind(ColumnKind::timestamp, Indices{1500, 0}, "time", 1e-3),
                     column(Doubles{0.5, 2}, "size")}};
  const Table joined = join(executor(), table, other, {{"id"}, {"id"}, {"name", "time", "size"}}).table;
  EXPECT_THAT(linesOf(joined), ElementsAre("id int32: 3,4,5", "name text: a,b,c", "name_2 text: ,,five",
                                           "time timestamp: 1970-01-01 00:00:00,,1970-01-01 00:00:01.5",
                                           "size float64: 2,,0.5"));
  EXPECT_EQ(joined.columns[0].values.id(), table.columns[0].values.id());
}

TEST_P(Join, WidensTheKeysOfAFullJoinIfNeedBe) {
  const Table table{{column(std::vector<std::int8_t>{3}, "id"), column(Texts{"a"}, "name")}};
  const Table other{{column(Doubles{3.5, 3}, "key")}};
  EXPECT_THAT(linesOf(join(executor(), table, other, {{"id"}, {"key"}, {}, JoinKind::full}).table),
              ElementsAre("id float64: 3,3.5", "name text: a,"));
}

TEST_P(Join, NamesARepeatedKeyAndListsTheProblems) {
  const Table table{{column(Texts{"x", "a", "y", "y"}, "code")}};
  const Table other{{column(Texts{"a", "b", "a", "b", "b", "", "", "c"}, "iata")}};
  JoinParameters parameters{{"code"}, {"iata"}};
  EXPECT_THAT(errorOf([&] { join(executor(), table, other, parameters); }),
              mentions("[repeats]", "2 keys", "3 rows have iata = \"b\""));
  const auto [unmatched, repeated] = findJoinProblems(executor(), table, other, parameters, 5);
  EXPECT_THAT(cellsOf(unmatched.columns.at(0)), ElementsAre("y", "x"));
  EXPECT_THAT(cellsOf(*unmatched.find("rows")), ElementsAre("2", "1"));
  EXPECT_THAT(cellsOf(repeated.columns.at(0)), ElementsAre("b", "a"));
  EXPECT_EQ(findJoinProblems(executor(), table, other, parameters, 1).repeated.rows(), 1);
  EXPECT_EQ(findJoinProblems(executor(), table, table, {{"code"}, {"code"}}, 5).unmatched.rows(), 0);
  parameters.kind = JoinKind::anti;
  EXPECT_THAT(linesOf(join(executor(), table, other, parameters).table), ElementsAre("code text: x,y,y"));
}

TEST_P(Join, RefusesAllMatchesThatWouldNotFit) {
  const Table table{{column(Indices(1'000'000, 1))}};
  EXPECT_THAT(
      errorOf([&] { join(executor(), table, table, {{"x"}, {"x"}, {}, JoinKind::left, Repeats::all}); }),
      mentions("[repeats]", "1,000,000,000,000 rows", "8 TB"));
}

TEST_P(Join, SuggestsKeysByTheirValues) {
  Texts codes;
  for (int code = 0; code < 300; ++code) codes.push_back(std::format("A{}", code));
  const Table airports{{rowNumbers(300, "rank"), column(uniformReals<double>(300, 0, 90, 1), "latitude"),
                        column(drawnFrom<std::string>({"US", "FR"}, 300, 2), "country"),
                        column(codes, "iata")}};
  Table routes{{column(uniformIntegers(5000, 0, 3, 3), "stops"),
                column(uniformReals<double>(5000, 0, 90, 4), "latitude")}};
  EXPECT_EQ(firstSuggestion(routes, airports), "none");
  routes.append(column(drawnFrom<std::string>({"US", "FR"}, 5000, 5), "country"));
  routes.append(column(drawnFrom(codes, 5000, 6), "origin"));
  EXPECT_EQ(firstSuggestion(routes, airports), "origin iata");
  EXPECT_EQ(firstSuggestion(messyKeys(0, 1), airports), "none");
}

TEST_P(Join, SuggestsKeysByTheirNamesInLargeTables) {
  const Table customers{{column(uniformIntegers(400'000, 18, 90, 1), "age"), rowNumbers(400'000, "ID")}};
  const Table orders{{column(uniformIntegers(9000, 1, 50, 2), "quantity"),
                      column(uniformIntegers(9000, 0, 399'999, 3), "cents"),
                      column(uniformIntegers(9000, 0, 399'999, 4), "customer_id")}};
  EXPECT_EQ(firstSuggestion(orders, customers), "customer_id ID");
}

}  // namespace
}  // namespace warplens::test
