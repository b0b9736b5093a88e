#include "tests/compute/expression_test.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;
using testing::NanSensitiveDoubleNear;
using testing::Pointwise;

class Expression : public ExpressionTest {};
WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(Expression);

TEST_P(Expression, FollowsThePrecedenceOfMathematics) {
  add("x", Indices{3});
  for (const auto& [text, value] : {std::pair{"1 + 2 * x", "7"},
                                    {"-x^2", "-9"},
                                    {"2^x^2", "512"},
                                    {"2^-1", "0.5"},
                                    {"10 - x - 2", "5"},
                                    {"x / 2", "1.5"},
                                    {"-7 % x", "2"},
                                    {"1 < x <= 3", "true"},
                                    {"not x = 3 or x > 2 and x < 0", "false"},
                                    {"x not in (1, 2)", "true"},
                                    {"max(1, x, 2.5)", "3"},
                                    {"round(1234.5, -2)", "1200"},
                                    {"1e3 + .5", "1000.5"}}) {
    EXPECT_THAT(cells(text), ElementsAre(value)) << text;
  }
}

TEST_P(Expression, EqualsALoopForEveryTypeAndSize) {
  forEachScalarType([&]<class T>(T) {
    for (const Index size : awkwardSizes) {
      const std::vector<T> x = anyValues<T>(size, 1);
      const Doubles y = uniformReals<double>(size, -1, 1, 2);
      table = {{column(x, "x"), column(y, "y")}};
      Doubles expected;
      Indices positive;
      for (Index row = 0; row < size; ++row) {
        const auto value = static_cast<double>(x[row]);
        expected.push_back(y[row] > 0 ? std::sqrt(std::abs(value)) / 4
                                      : y[row] * 2 - static_cast<double>(row));
        if (value > 3 && y[row] <= 0.5) positive.push_back(row);
      }
      EXPECT_EQ(valuesOf(derived("if(y > 0, sqrt(abs(x)) / 4, y * 2 - row())").values), expected);
      EXPECT_EQ(selected("x > 3 and y <= 0.5"), positive);
    }
  });
}

TEST_P(Expression, HasTheUsualFunctions) {
  const Doubles x{0.25, 0.5, -0.75, notANumber};
  add("x", x);
  using Function = double (*)(double);
  for (const auto& [name, function] : std::map<std::string, Function>{{"exp", std::exp},
                                                                      {"log", std::log},
                                                                      {"log2", std::log2},
                                                                      {"log10", std::log10},
                                                                      {"sin", std::sin},
                                                                      {"cos", std::cos},
                                                                      {"tan", std::tan},
                                                                      {"asin", std::asin},
                                                                      {"acos", std::acos},
                                                                      {"atan", std::atan},
                                                                      {"floor", std::floor},
                                                                      {"ceil", std::ceil},
                                                                      {"sqrt", std::sqrt}}) {
    Doubles expected(x.size());
    std::ranges::transform(x, expected.begin(), function);
    EXPECT_THAT(valuesOf(derived(name + "(x)").values), Pointwise(NanSensitiveDoubleNear(1e-14), expected))
        << name;
  }
}

TEST_P(Expression, TreatsMissingValuesAsSqlDoes) {
  add("n", Gappy<int>{1, {}, 5});
  EXPECT_THAT(cells("n + 1"), ElementsAre("2", "", "6"));
  EXPECT_THAT(cells("n > 2"), ElementsAre("false", "", "true"));
  EXPECT_THAT(cells("n > 2 or true"), testing::Each("true"));
  EXPECT_THAT(cells("if(n > 2, 1, 0)"), ElementsAre("0", "", "1"));
  EXPECT_THAT(cells("ifmissing(n, mean(n))"), ElementsAre("1", "3", "5"));
  EXPECT_THAT(selected("not n > 2"), ElementsAre(0));
  EXPECT_THAT(selected("true unless n > 2"), ElementsAre(0, 1));
  EXPECT_THAT(selected("ismissing(n)"), ElementsAre(1));
}

TEST_P(Expression, TakesARangeAsItsTwoComparisons) {
  add("n", Gappy<int>{1, {}, 5, 3, 0});
  add("m", Indices{9, 0, 0, 0, 0});
  EXPECT_THAT(cells("1 <= n <= 3"), ElementsAre("true", "", "false", "true", "false"));
  EXPECT_THAT(cells("na() <= n <= 3"), ElementsAre("", "", "false", "", ""));
  EXPECT_THAT(selected("1 <= n and m <= 3"), ElementsAre(2, 3));
}

TEST_P(Expression, SelectsABoxAsItsComparisonsDo) {
  for (const Index size : awkwardSizes) {
    table = {};
    Gappy<std::int16_t> gappy;
    for (const auto value : uniformIntegers<std::int16_t>(size, -5, 5, 1))
      gappy.push_back(value == 1 ? std::nullopt : std::optional(value));
    add("a", gappy);
    add("b", uniformReals<float>(size, -1, 1, 2));
    std::string box = "-2 <= a <= 3";
    for (int sides = 1; sides <= 5; ++sides) {
      EXPECT_EQ(selected(box), selected("not not (" + box + ")")) << box;
      box += " and -0.1 <= b <= 0." + std::to_string(9 - sides);
    }
  }
}

TEST_P(Expression, ComparesAndChoosesText) {
  add("the name", Texts{"pear", "", "äpple", "fig"});
  add("other", Texts{"pear", "fig", "zoo", "a"});
  EXPECT_THAT(selected("`the name` == other"), ElementsAre(0));
  EXPECT_THAT(selected("`the name` > \"g\""), ElementsAre(0, 2));
  EXPECT_THAT(selected("`the name` != 'plum'"), ElementsAre(0, 2, 3));
  EXPECT_THAT(selected("contains(`the name`, \"p\") and length(`the name`) == 5"), ElementsAre(2));
  EXPECT_THAT(cells("if(row() < 2, other, \"late\")"), ElementsAre("pear", "fig", "late", "late"));
}

TEST_P(Expression, KnowsTheCalendar) {
  add("day", std::vector<std::int32_t>{19'782, -1}, ColumnKind::date);
  EXPECT_THAT(cells("day + 1"), ElementsAre("2024-03-01", "1970-01-01"));
  EXPECT_THAT(cells("year(day) * 10000 + month(day) * 100 + day(day)"), ElementsAre("20240229", "19691231"));
  EXPECT_THAT(cells("weekday(day)"), ElementsAre("4", "3"));
  EXPECT_THAT(cells("day - \"2024-01-01\""), ElementsAre("59", "-19724"));
  EXPECT_THAT(selected("\"2024-02-28 12:00\" <= day < \"2024-03-01\""), ElementsAre(0));
}

TEST_P(Expression, TellsNeighbouringLongIdsApart) {
  add("id", Indices{9'007'199'254'740'992, 9'007'199'254'740'993});
  add("narrow", std::vector<float>{0.1F, 0.2F});
  EXPECT_THAT(selected("id == 9007199254740993"), ElementsAre(1));
  EXPECT_THAT(cells("id % 10"), ElementsAre("2", "3"));
  EXPECT_THAT(selected("narrow == 0.1"), ElementsAre(0));
}

TEST_P(Expression, KeepsEveryDigitOfLongIds) {
  add("id", Gappy<Index>{9'007'199'254'740'993, {}, -1'234'567'890'123'456'789});
  add("spare", Indices{5, 9'007'199'254'740'995, 7});
  add("hash", std::vector<std::uint64_t>{18'446'744'073'709'551'615ULL, 1, 2});
  for (const auto& [text, expected] : std::map<std::string, Texts>{
           {"ifmissing(id, spare)", {"9007199254740993", "9007199254740995", "-1234567890123456789"}},
           {"if(spare < 6, id, 9007199254740997)",
            {"9007199254740993", "9007199254740997", "9007199254740997"}},
           {"-id", {"-9007199254740993", "", "1234567890123456789"}},
           {"id - spare + 1", {"9007199254740989", "", "-1234567890123456795"}},
           {"abs(id) * 2", {"18014398509481986", "", "2469135780246913578"}},
           {"max(id, spare)", {"9007199254740993", "", "7"}},
           {"spare - max(spare)", {"-9007199254740990", "0", "-9007199254740988"}},
           {"floor(id / 10)", {"900719925474099", "", "-123456789012345679"}},
           {"round(id, -1)", {"9007199254740990", "", "-1234567890123456790"}},
           {"hash - 1", {"18446744073709551614", "0", "1"}}})
    EXPECT_EQ(cells(text), expected) << text;
  EXPECT_THAT(selected("ifmissing(id, spare) + 1 == 9007199254740996"), ElementsAre(1));
  EXPECT_THAT(selected("9007199254740994 <= spare <= 9007199254740995"), ElementsAre(1));
  EXPECT_EQ(derived("hash * hash").typeName(), "float64");
}

TEST_P(Expression, TakesATimeApartOnTheClockOfItsZone) {
  // These are 03:30 UTC on 1 January 2024, and the two sides of the change to summer time on 10 March.
  add("t", Indices{1'704'079'800, 1'710'053'999, 1'710'054'000}, ColumnKind::timestamp);
  table.columns.back().timeZone = "America/New_York";
  EXPECT_THAT(cells("hour(t)"), ElementsAre("22", "1", "3"));
  EXPECT_THAT(cells("year(t) * 100 + day(t)"), ElementsAre("202331", "202410", "202410"));
  EXPECT_THAT(cells("weekday(t)"), testing::Each("7"));
  EXPECT_THAT(cells("hour(t + 1)"), ElementsAre("22", "3", "3"));
  EXPECT_THAT(selected("t < \"2024-01-01\""), ElementsAre(0));
  EXPECT_THAT(selected("t == \"2024-03-10 07:00Z\" and t == \"2024-03-10 03:00\""), ElementsAre(2));

  table.columns.back().timeZone = "+05:45";
  EXPECT_EQ(cells("hour(t) * 100 + minute(t)").front(), "915");
}

TEST_P(Expression, SelectsInsideAConcavePolygon) {
  const Doubles x = uniformReals<double>(5000, -1, 3, 1);
  const Doubles y = uniformReals<double>(5000, -1, 3, 2);
  table = {{column(x, "x"), column(y, "y")}};
  Indices expected;
  for (Index row = 0; row < 5000; ++row) {
    if (x[row] > 0 && x[row] < 2 && y[row] > 0 && y[row] < 1 + std::abs(x[row] - 1)) expected.push_back(row);
  }
  EXPECT_EQ(selected("inside(x, y, 0,0, 2,0, 2,2, 1,1, 0,2)"), expected);
}

TEST_P(Expression, HoldsAPolygonsLeftAndLowerSidesWhicheverWayItIsDrawn) {
  add("x", Doubles{0, 1, 2, 3, 1, 1, 0});
  add("y", Doubles{1, 0, 1, 1, 1, 2, 0});
  for (const char* corners : {"0,0, 2,0, 4,2, 0,2", "0,2, 4,2, 2,0, 0,0"})
    EXPECT_EQ(selected("inside(x, y, " + std::string(corners) + ")"), (Indices{0, 1, 2, 4, 6})) << corners;
}

TEST_P(Expression, PointsAtEachFault) {
  add("mass", Doubles{1});
  add("name", Texts{"a"});
  for (const auto& [text, expected] :
       {std::pair{"mass > ", "mass > []: a value is missing"},
        {"Mas > 1", "[Mas] > 1: there is no column \"Mas\"; the nearest is mass"},
        {"(mass > 1", "(mass > 1[]: \")\" is missing"},
        {"mass > 1,5", "mass > 1[,]5: a comma"},
        {"name + 1 > 0", "[name] + 1 > 0: this is text"},
        {"foo(mass)", "[foo(mass)]: there is no function"},
        {"sqrt(1, 2) > 0", "[sqrt(1, 2)] > 0: write this as sqrt(x)"},
        {"mass + 1", "[mass + 1]: this must be a condition"},
        {"name == \"a", "name == [\"a]: "}}) {
    EXPECT_THAT(fault(text), testing::StartsWith(expected));
  }
  EXPECT_THAT(fault(std::string(100'000, '(')), mentions("nested too deeply"));
}

TEST_P(Expression, ReadsBackAnyNameOrTextThatItQuotes) {
  for (const std::string name : {"plain", "a b", "and", "1st", "back`tick", "say \"hi\"", "größe", "true"}) {
    table = {{column(Texts{"other", name}, name)}};
    EXPECT_THAT(selected(expression::quoteName(name) + " == " + expression::quoteText(name)), ElementsAre(1))
        << name;
  }
}

}  // namespace
}  // namespace warplens::test
