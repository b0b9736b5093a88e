#include "app/model/conditions.hpp"

#include "app/analyses/support/describe.hpp"
#include "compute/expression/evaluate.hpp"
#include "compute/histogram/histogram.hpp"
#include "tests/support/data.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

using model::Combine;
using model::combine;

using testing::ElementsAre;

Indices selected(const Table& table, const std::string& condition) {
  const Selection selection = selectRows(Executor(Device::cpu), table, {condition});
  Indices rows;
  for (Index row = 0; row < table.rows(); ++row) {
    if (selection.flags.data()[row] != 0) rows.push_back(row);
  }
  return rows;
}

model::ColumnInfo infoOf(const Column& column) {
  model::ColumnInfo info = analyses::describeColumn(column);
  info.categories = analyses::categoriesOf(column);
  return info;
}

std::string rangeCondition(const Column& column, model::Position from, model::Position to) {
  return model::rangeCondition(infoOf(column), from, to);
}

Column ofKind(Column column, ColumnKind kind) {
  column.kind = kind;
  return column;
}

Column timesInTicksOf(double seconds, Index span) {
  const Index first = std::llround(1'700'000'000 / seconds);
  Column column =
      ofKind(hostColumn("x", uniformIntegers<Index>(500, first, first + span, 4)), ColumnKind::timestamp);
  column.values = {ScalarType::int64, column.values.bytes(), {}, {.slope = seconds}};
  return column;
}

TEST(Conditions, ListMoreRangesThanAnExpressionMayBeDeep) {
  Indices odd(2000);
  for (Index i = 0; i < std::ssize(odd); ++i) odd[i] = 2 * i + 1;
  EXPECT_THAT(selected({{hostColumn("label", Indices{1, 2, 3999, 4001})}}, model::labelsCondition(odd)),
              ElementsAre(0, 2));
}

TEST(Conditions, WriteARangeInTheColumnsOwnTerms) {
  EXPECT_EQ(rangeCondition(hostColumn("a b", Doubles{1}), {2.71828, 0.01}, {1.23456, 0.01}),
            "1.23 <= `a b` <= 2.72");
  EXPECT_EQ(rangeCondition(hostColumn("n", Indices{1}), {0.2}, {3.9}), "1 <= n <= 3");
  EXPECT_EQ(rangeCondition(hostColumn("n", Indices{1}), {0.2}, {0.9}), "false");
  EXPECT_EQ(rangeCondition(hostColumn("t", Texts{"b", "a", "c"}), {-3}, {1.4}), R"(t in ("a", "b"))");
  EXPECT_EQ(rangeCondition(ofKind(hostColumn("day", std::vector{0}), ColumnKind::date), {0.5}, {31.5}),
            R"("1970-01-02" <= day <= "1970-02-01")");
}

Column inZone(Column times, const std::string& zone) {
  times.timeZone = zone;
  return times;
}

TEST(Conditions, SelectExactlyTheRowsOfEachBin) {
  const Executor executor(Device::cpu);
  Doubles tenths(101);
  for (int i = 0; i <= 100; ++i) tenths[i] = i / 10.0;  // Many lie on an edge, or a rounding away from it.
  const std::vector<float> narrow(tenths.begin(), tenths.end());
  for (const Column& column :
       {hostColumn("x", tenths), hostColumn("x", narrow), hostColumn("x", uniformIntegers(500, -20, 30, 1)),
        ofKind(hostColumn("x", uniformIntegers(500, 19'000, 19'100, 2)), ColumnKind::date),
        ofKind(hostColumn("x", uniformIntegers<Index>(500, 1'700'000'000, 1'700'000'150, 3)),
               ColumnKind::timestamp),
        timesInTicksOf(1e-3, 777), inZone(timesInTicksOf(1, 30'000'000), "Europe/Oslo"),
        timesInTicksOf(1e-6, 777), timesInTicksOf(1e-9, 40'000'000)}) {
    for (const Closed closed : {Closed::left, Closed::right}) {
      const Histogram counted = histogram(executor, column.values, {.bins = 25, .closed = closed});
      for (std::size_t bin = 0; bin < counted.counts.size(); ++bin) {
        const std::string condition = model::binCondition(infoOf(column), counted.edges, bin, closed);
        EXPECT_EQ(std::ssize(selected({{column}}, condition)), counted.counts[bin]) << condition;
      }
    }
  }
}

TEST(Conditions, SelectEachGroupAndTheRest) {
  const Column column = hostColumn("t", Texts{"say \"a\"", "rare", "", "say \"a\""});
  const model::GroupList groups = analyses::describeGroups(findGroups(Executor(Device::cpu), column, 1));
  EXPECT_THAT(selected({{column}}, model::groupCondition(groups, 0)), ElementsAre(0, 3));
  EXPECT_THAT(selected({{column}}, model::groupCondition(groups, 1)), ElementsAre(1, 2));
}

TEST(Conditions, KeepALassosSidesStraightOnLogarithmicAxes) {
  const Table table{{hostColumn("x", Doubles{9, 11}), hostColumn("y", Doubles{1, 1})}};
  const std::string condition =
      model::polygonCondition({infoOf(table.columns[0]), true, {{1, 0.001}, {100, 0.1}, {1, 0.001}}},
                              {infoOf(table.columns[1]), false, {{0, 0.001}, {0, 0.001}, {2, 0.001}}});
  EXPECT_THAT(selected(table, condition), ElementsAre(0));
}

TEST(Conditions, CutALassoAtEachCategory) {
  const Table table{
      {hostColumn("t", Texts{"a", "a", "b", "b", "c"}), hostColumn("y", Doubles{1, 3, 1, 2, 0})}};
  const std::string condition =
      model::polygonCondition({infoOf(table.columns[0]), false, {{-0.5}, {1.5}, {-0.5}}},
                              {infoOf(table.columns[1]), false, {{0, 0.01}, {0, 0.01}, {6, 0.01}}});
  EXPECT_THAT(selected(table, condition), ElementsAre(0, 1, 2));
}

TEST(Conditions, CombineAsSetsDoThoughValuesAreMissing) {
  const Table table{{hostColumn("x", Doubles{1, 2, 3, 4}), hostColumn("y", Doubles{notANumber, 1, 0, 1})}};
  const std::string base = "x < 2 or x > 3";
  EXPECT_THAT(selected(table, combine(base, Combine::replace, "y == 1")), ElementsAre(1, 3));
  EXPECT_THAT(selected(table, combine(base, Combine::add, "y == 1")), ElementsAre(0, 1, 3));
  EXPECT_THAT(selected(table, combine(base, Combine::intersect, "y == 1")), ElementsAre(3));
  EXPECT_THAT(selected(table, combine(base, Combine::subtract, "y == 1")), ElementsAre(0));
  EXPECT_THAT(selected(table, combine("", Combine::subtract, "y == 1")), ElementsAre(0, 2));
  EXPECT_THAT(selected(table, combine(combine(base, Combine::subtract, "y == 1"), Combine::add, "x == 4")),
              ElementsAre(0, 3));
}

}  // namespace
}  // namespace warplens::test
