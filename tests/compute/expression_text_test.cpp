#include <format>
#include <set>

#include "base/words.hpp"
#include "tests/compute/expression_test.hpp"

namespace warplens::test {
namespace {

using testing::Each;
using testing::ElementsAre;

class ExpressionText : public ExpressionTest {
 protected:
  /// Also checks that the dictionary is sorted, and has no repeated or empty entry.
  [[nodiscard]] Texts texts(const std::string& formula) const {
    const Dictionary dictionary = *derived(formula).dictionary;
    EXPECT_EQ(std::ranges::adjacent_find(dictionary, std::greater_equal{}), dictionary.end()) << formula;
    EXPECT_EQ(std::ranges::count(dictionary, ""), 0) << formula;
    return cells(formula);
  }
};

WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(ExpressionText);

TEST_P(ExpressionText, NamesAColumnInSquareBrackets) {
  add("Unit Price", Indices{3});
  add("mass [g]", Indices{4});
  EXPECT_THAT(cells("[Unit Price] * [mass [g]]]"), ElementsAre("12"));
  EXPECT_THAT(fault("[Unit Price > 1"), mentions("this [ is not closed"));
}

TEST_P(ExpressionText, ConcatenatesAsALoopDoes) {
  for (const Index size : awkwardSizes) {
    const auto few = uniformIntegers<int>(size, 0, 12, 1);
    const auto many = uniformIntegers<Index>(size, -(Index{1} << 62), Index{1} << 62, 2);
    Texts from;
    Gappy<int> stops;
    Texts routes;
    Texts tickets;
    for (Index row = 0; row < size; ++row) {
      from.push_back(std::string(few[row] % 4, 'a') + (few[row] % 3 == 0 ? "" : "1"));
      stops.push_back(row % 7 == 0 ? std::nullopt : std::optional(few[size - 1 - row]));
      routes.push_back(from[row].empty() || !stops[row] ? ""
                                                        : from[row] + std::to_string(stops[row].value_or(0)));
      tickets.push_back(routes[row].empty() ? "" : std::format("#{}/{}", many[row], routes[row]));
    }
    table = {{column(from, "from"), column(stops, "stops"), column(many, "id")}};
    EXPECT_EQ(texts("concat(from, stops)"), routes);
    EXPECT_EQ(cells("concat('#', id, '/', from, '', stops + 0)"), tickets);
  }
}

TEST_P(ExpressionText, SpellsEveryType) {
  add("x", Doubles{100'000, 0.25, notANumber});
  add("day", std::vector{0, 19'782, 1}, ColumnKind::date);
  EXPECT_THAT(texts("text(x)"), ElementsAre("100000", "0.25", ""));
  EXPECT_THAT(texts("concat(day, ' ', x > 1)"), ElementsAre("1970-01-01 true", "2024-02-29 false", ""));
  EXPECT_THAT(selected("length(concat(x, '!')) == 5"), ElementsAre(1));
  EXPECT_THAT(texts("concat(x, na())"), Each(""));
}

TEST_P(ExpressionText, ChangesTextsAndMergesThoseThatBecomeEqual) {
  add("t", Texts{"Östra", "östra", " ΑΒγ\u00A0", "  ", "", "a-b--c", "\xFF\xC3Z"});
  EXPECT_THAT(texts("lower(t)"),
              ElementsAre("östra", "östra", " αβγ\u00A0", "  ", "", "a-b--c", "\xFF\xC3z"));
  EXPECT_THAT(texts("upper(trim(t))"), ElementsAre("ÖSTRA", "ÖSTRA", "ΑΒΓ", "", "", "A-B--C", "\xFF\xC3Z"));
  EXPECT_THAT(selected("ismissing(replace(t, ' ', ''))"), ElementsAre(3, 4));
  EXPECT_THAT(selected("replace(t, '-', '--') == 'a--b----c'"), ElementsAre(5));
  EXPECT_THAT(selected("lower(t) == 'östra'"), ElementsAre(0, 1));
  EXPECT_THAT(fault("replace(t, '', 'x') == t"), mentions("['']", "is empty"));
}

TEST_P(ExpressionText, GivesAColumnForAConstant) {
  add("x", Indices{1, 2});
  for (const char* formula : {"'AB'", "upper('ab')", "concat('A', 'B')", "text('AB')", "if(true, 'AB', 'C')"})
    EXPECT_THAT(texts(formula), ElementsAre("AB", "AB")) << formula;
  EXPECT_THAT(texts("lower(trim(' '))"), ElementsAre("", ""));
  EXPECT_THAT(texts("text(1.5)"), ElementsAre("1.5", "1.5"));
  EXPECT_THAT(cells("number('7')"), ElementsAre("7", "7"));
}

TEST_P(ExpressionText, ReadsNumbersLeniently) {
  const std::vector<std::pair<std::string, std::string>> cases{{" 12 ", "12"},      {"$1,234.50", "1234.5"},
                                                               {"-$5", "-5"},       {"$-5", "-5"},
                                                               {"1 000 €", "1000"}, {"15 %", "15"},
                                                               {"(12)", "-12"},     {"−.5", "-0.5"},
                                                               {"+1e-3", "0.001"},  {"1,234,567", "1234567"},
                                                               {"1,5", ""},         {"0,123", ""},
                                                               {"1.234,567", ""},   {"12 apples", ""},
                                                               {"--5", ""},         {"nan", ""},
                                                               {"$", ""},           {"-", ""},
                                                               {"2024-01-01", ""},  {"", ""}};
  Texts written;
  Texts read;
  for (const auto& [text, number] : cases) {
    written.push_back(text);
    read.push_back(number);
  }
  add("t", written);
  EXPECT_EQ(cells("number(t)"), read);
}

TEST_P(ExpressionText, KeepsEveryDigitOfAnId) {
  add("t", Texts{"9007199254740993", "n/a", "-3"});
  EXPECT_THAT(cells("number(t)"), ElementsAre("9007199254740993", "", "-3"));
  EXPECT_THAT(cells("text(ifmissing(number(t) + 2, 9007199254740997) - 2)"),
              ElementsAre("9007199254740993", "9007199254740995", "-3"));
  EXPECT_THAT(cells("if(t == 'n/a', na(), number(t) - 4)"), ElementsAre("9007199254740989", "", "-7"));
  EXPECT_THAT(cells("number(t == '-3')"), ElementsAre("0", "0", "1"));
}

TEST_P(ExpressionText, FindsEachOfTenThousandConstants) {
  constexpr Index rows = 30'000;
  constexpr Index firstId = Index{1} << 62;
  const Indices picks = uniformIntegers<Index>(10'000, 0, 2 * rows, 1);
  Indices ids;
  Texts names;
  std::vector<int> days;
  std::vector<float> tenths;
  for (int row = 0; row < rows; ++row) {
    ids.push_back(firstId + row);
    names.push_back(std::format("N{}", row));
    days.push_back(row);
    tenths.push_back(static_cast<float>(row / -10.0));
  }
  add("id", ids);
  add("name", names);
  add("day", days, ColumnKind::date);
  add("x", tenths);
  const std::set<Index> distinct(picks.begin(), picks.end());
  const Indices expected(distinct.begin(), distinct.lower_bound(rows));
  const auto list = [&](const auto& spell) { return " in (" + joinWith(", ", picks, spell) + ")"; };
  EXPECT_EQ(selected("id" + list([&](Index i) { return std::to_string(firstId + i); })), expected);
  EXPECT_EQ(selected("lower(name)" + list([](Index i) { return std::format("'n{}'", i); })), expected);
  EXPECT_THAT(selected("name in ('N7', 'M', 'N29999', 'N7x')"), ElementsAre(7, 29'999));
  EXPECT_EQ(selected("day" + list([](Index i) { return inQuotes(formatDate(i)); })), expected);
  EXPECT_EQ(selected("x" + list([](Index i) { return std::format("-{}.{}", i / 10, i % 10); })), expected);
  EXPECT_EQ(selected(joinWith(" or ", picks, [](Index i) { return std::format("'N{}' == name", i); })),
            expected);
}

TEST_P(ExpressionText, TreatsAListAsItsEqualities) {
  add("n", Gappy<Index>{-(Index{1} << 60) - 1, 2, std::nullopt, 4, -(Index{1} << 60)});
  add("t", Texts{"a", "", "c", "d", "e"});
  add("day", std::vector{0, 1, 2, 3, 4}, ColumnKind::date);
  add("at", Indices{0, 60, 120, 180, 240}, ColumnKind::timestamp);
  EXPECT_THAT(cells("n not in (2.0, 2.5, -1152921504606846977)"),
              ElementsAre("false", "false", "", "true", "true"));
  EXPECT_THAT(cells("n in (2, 3, na())"), ElementsAre("", "true", "", "", ""));
  EXPECT_THAT(selected("t == 'c' or n == 2 or t == 'b' or n > 3 or n == 7"), ElementsAre(1, 2, 3));
  EXPECT_THAT(selected("day in ('1970-01-02', '1970-01-03 12:00')"), ElementsAre(1));
  EXPECT_THAT(selected("at in ('1970-01-01', '1970-01-01 01:03+01:00')"), ElementsAre(0, 3));
  EXPECT_THAT(fault("n in (1, 'b')"), mentions("['b']", "this is text"));
  EXPECT_THAT(fault("t in ('a', 2)"), mentions("[2]", "does not go with text"));
  EXPECT_THAT(fault("n == 1 or t"), mentions("[t]", "a condition"));
}

TEST_P(ExpressionText, SaysHowAFunctionIsWritten) {
  add("a", Indices{1});
  EXPECT_THAT(fault("sum(a, a) > 0"), mentions("[sum(a, a)]", "sum(column)", "a + b adds columns"));
  for (const std::string name : {"mean", "sd", "median"})
    EXPECT_THAT(fault(name + "() > 0"), mentions("write this as " + name + "(column)"));
  EXPECT_THAT(fault("concat() == 'a'"), mentions("concat(a, b, ...)"));
  EXPECT_THAT(fault("number(a, a) > 0"), mentions("number(x)"));
}

}  // namespace
}  // namespace warplens::test
