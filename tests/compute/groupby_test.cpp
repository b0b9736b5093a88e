#include "compute/groupby/groupby.hpp"

#include <numeric>

#include "tests/compute/messy_tables.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/memory_limit.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;

class GroupBy : public TablesTest {
 protected:
  void expectGroupsOf(const Executor& where, const Table& keys) const {
    SCOPED_TRACE(joinWith(",", namesOf(keys)));
    std::vector<KeyCells> distinct;
    Doubles ids(keys.rows());
    Doubles counts;
    for (const auto& [key, rows] : rowsByKey(keys)) {
      for (const Index row : rows) ids[row] = static_cast<double>(distinct.size());
      distinct.push_back(key);
      counts.push_back(static_cast<double>(rows.size()));
    }
    const auto grouping = groupRows(where, keys, keys.rows());
    EXPECT_EQ(grouping.count, std::ssize(distinct));
    EXPECT_EQ(rowsIn(grouping.keys), distinct);
    EXPECT_EQ(valuesOf(grouping.ids), ids);

    Table grouped = groupBy(where, keys, {{"rows"}}, keys.rows());
    EXPECT_EQ(valuesOf(grouped.columns.back().values), counts);
    grouped.columns.pop_back();
    EXPECT_EQ(linesOf(grouped), linesOf(grouping.keys));
  }
};
WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(GroupBy);

TEST_P(GroupBy, OrdersKeysOfEveryKindWithTheMissingLast) {
  for (const Index rows : {0, 1, 9, 257, 3001}) {
    for (const Table& keys : keyChoices(messyKeys(rows, rows))) expectGroupsOf(executor(), keys);
  }
}

TEST_P(GroupBy, TakesManyGroupsOfEveryTypeAlsoInPieces) {
  forEachScalarType([&]<class T>(T) {
    const Table keys{{column(drawnFrom(anyValues<T>(9000, 1), 20'011, 2))}};
    expectGroupsOf(sizeof(T) == 4 ? executor() : executor().inPiecesOf(40'000), keys);
  });
  expectGroupsOf(executor(), {{column(uniformIntegers<int>(70'001, -5, 30'000, 3))}});
}

TEST_P(GroupBy, KeepsWhatTheKeysMeanAndGivesZeroNoSign) {
  Column clusters = column(Gappy<int>{1, {}, 0}, "cluster");
  clusters.holdsClusters = true;
  Column times = ofKind(ColumnKind::timestamp, Indices{0, 1'700'000'000'000, 0}, "time", 1e-3);
  times.timeZone = "UTC";
  EXPECT_TRUE(groupRows(executor(), {{clusters}}, 3).keys.columns[0].holdsClusters);
  EXPECT_EQ(groupRows(executor(), {{times}}, 3).keys.columns[0].timeZone, "UTC");
  EXPECT_THAT(linesOf(groupBy(executor(), {{column(Doubles{-0.0, 0.5, 0})}}, {{"x"}}, 3)),
              ElementsAre("x float64: 0,0.5", "x_2 int64: 2,1"));
}

TEST_P(GroupBy, WithNoKeyHasOneGroupEvenOfNoRows) {
  for (const Doubles& values : {Doubles{}, Doubles{1, 2}}) {
    const std::vector<Measure> measures{{"n"}, {"sum", Statistic::sum, column(values)}};
    EXPECT_EQ(
        linesOf(groupBy(executor(), {}, measures, std::ssize(values))),
        values.empty() ? (Texts{"n int64: 0", "sum float64: "}) : (Texts{"n int64: 2", "sum float64: 3"}));
  }
}

TEST_P(GroupBy, PivotsInTheOrderOfTheValues) {
  const Table keys{{column(Texts{"b", "a", "b", "b", "a"}, "shop")}};
  const Column year = column(Gappy<int>{2025, 2024, {}, 2025, 2024}, "year");
  const Measure sales{"sales", Statistic::sum, column(std::vector{1, 2, 4, 8, 16})};
  EXPECT_THAT(linesOf(pivot(executor(), keys, year, {sales})),
              ElementsAre("shop text: a,b", "2024 int64: 18,", "2025 int64: ,9", "missing int64: ,4"));
  EXPECT_THAT(linesOf(pivot(executor(), {}, keys.columns[0], {{"n"}, sales})),
              ElementsAre("a n int64: 2", "a sales int64: 18", "b n int64: 3", "b sales int64: 13"));
  EXPECT_EQ(linesOf(pivot(executor(), keys, year, {{"n"}}))[1], "2024 int64: 2,0");
  EXPECT_THAT(linesOf(pivot(executor(), {{column(Texts{})}}, column(Doubles{}), {{"n"}})),
              ElementsAre("x text: "));
}

TEST_P(GroupBy, PivotsAsItGroups) {
  const Table keys = messyKeys(2000, 5);
  const Column values = column(uniformReals<double>(2000, -1, 1, 6));
  const Table down{{keys.columns[0], keys.columns[3]}};
  const Column across = keys.columns[4];
  const std::vector<Measure> median{{"median", Statistic::quantile, values}};
  std::map<KeyCells, KeyCell> expected;
  for (KeyCells row : rowsIn(groupBy(executor(), {{down.columns[0], down.columns[1], across}}, median, 2000)))
    expected[{row[0], row[1], row[2]}] = row[3];

  const KeyCells headings = cellsIn(groupRows(executor(), {{across}}, 2000).keys.columns[0]);
  const std::vector<KeyCells> rows = rowsIn(pivot(executor(), down, across, median));
  ASSERT_EQ(rows.size(), rowsByKey(down).size());
  for (const KeyCells& row : rows) {
    for (std::size_t i = 0; i < headings.size(); ++i)
      EXPECT_EQ(row.at(2 + i), (expected[{row[0], row[1], headings[i]}]));
  }
}

TEST_P(GroupBy, RefusesAPivotThatIsTooLargeWithItsSize) {
  std::vector<int> numbers(100'000);
  std::iota(numbers.begin(), numbers.end(), 0);
  const Column ids = column(numbers, "id");
  EXPECT_THAT(errorOf([&] { pivot(executor(), {}, ids, {{"n"}}); }),
              mentions("[pivot]", "\"id\"", "100,000 columns"));

  const Column across = column(uniformIntegers(100'000, 1, 1000, 1));
  cuda::setBudget(100'000'000);
  const MemoryLimit limit(100'000'000);
  EXPECT_THAT(errorOf([&] { pivot(executor(), {{ids}}, across, {{"n"}}); }),
              mentions("[pivot]", "100,000 rows by 1,000 columns", "800 MB"));
}

TEST_P(GroupBy, StopsWhenAsked) {
  EXPECT_THROW(groupBy(stopped(), {{column(Indices{1, 2})}}, {{"n"}}, 2), Cancelled);
}

}  // namespace
}  // namespace warplens::test
