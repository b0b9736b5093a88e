#include <array>
#include <ctime>
#include <numeric>

#include "tests/compute/expression_test.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;

class ExpressionTime : public ExpressionTest {};
WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(ExpressionTime);

/// The C library's calendar shares nothing with the product's.
std::string byStrftime(Index day, const char* format) {
  const std::time_t time = day * secondsPerDay;
  std::tm parts{};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, gmtime_r(&time, &parts))};
}

TEST_P(ExpressionTime, AgreesWithTheCLibraryOnEveryDayOfSixtyYears) {
  std::vector<int> days(22'000);
  std::iota(days.begin(), days.end(), -2000);
  add("d", days, ColumnKind::date);
  std::map<std::string, Texts> expected;
  for (const int day : days) {
    const auto number = [&](const char* format) { return std::stoi(byStrftime(day, format)); };
    const int quarter = (number("%m") - 1) / 3;
    expected["week(d)"].push_back(std::to_string(number("%V")));
    expected["quarter(d)"].push_back(std::to_string(quarter + 1));
    expected["truncate(d, 'day')"].push_back(byStrftime(day, "%F"));
    expected["truncate(d, 'week')"].push_back(byStrftime(day + 1 - number("%u"), "%F"));
    expected["truncate(d, 'month')"].push_back(byStrftime(day, "%Y-%m-01"));
    expected["truncate(d, 'quarter')"].push_back(
        byStrftime(day, std::array{"%Y-01-01", "%Y-04-01", "%Y-07-01", "%Y-10-01"}.at(quarter)));
    expected["truncate(d, 'Year')"].push_back(byStrftime(day, "%Y-01-01"));
  }
  for (const auto& [formula, wanted] : expected) EXPECT_EQ(cells(formula), wanted) << formula;
}

TEST_P(ExpressionTime, TruncatesOnTheClockOfTheZone) {
  // These are 03:30:07.5 UTC on 1 January 2024, and both times that New York showed 01:30 on 3 November.
  table.append(
      {.name = "t",
       .values = array(Gappy<Index>{1'704'079'807'500, 1'730'611'800'000, 1'730'615'400'000, std::nullopt},
                       {.slope = 1e-3}),
       .kind = ColumnKind::timestamp,
       .timeZone = "America/New_York"});
  EXPECT_THAT(
      cells("truncate(t, 'hour')"),
      ElementsAre("2023-12-31 22:00:00-05:00", "2024-11-03 01:00:00-04:00", "2024-11-03 01:00:00-05:00", ""));
  EXPECT_THAT(cells("truncate(t, 'year')"), ElementsAre("2023-01-01", "2024-01-01", "2024-01-01", ""));
  EXPECT_THAT(cells("date(t)"), ElementsAre("2023-12-31", "2024-11-03", "2024-11-03", ""));
  EXPECT_THAT(cells("second(t)"), ElementsAre("7", "0", "0", ""));

  table.columns.back().timeZone = "+05:45";
  EXPECT_EQ(cells("truncate(t, 'hour')").front(), "2024-01-01 09:00:00+05:45");
  EXPECT_EQ(cells("truncate(t, 'minute')").front(), "2024-01-01 09:15:00+05:45");
  EXPECT_THAT(fault("truncate(t, 'decade') > t"), mentions("['decade']", "the unit must be"));
}

TEST_P(ExpressionTime, ReadsDatesFromText) {
  add("t", Texts{"2024-02-29", " 1969-12-31T23:59:59-05:00", "2023-02-29", "29/02/2024", "2024-02-291", ""});
  EXPECT_THAT(cells("date(t)"), ElementsAre("2024-02-29", "1969-12-31", "", "", "", ""));
  EXPECT_EQ(derived("date(t)").kind, ColumnKind::date);
}

TEST_P(ExpressionTime, TellsWhichPartOfTheCalendarAColumnCounts) {
  add("d", std::vector{1}, ColumnKind::date);
  EXPECT_EQ(derived("year(d)").calendarPart, CalendarPart::year);
  EXPECT_EQ(derived("(MONTH(d + 1))").calendarPart, CalendarPart::month);
  EXPECT_EQ(derived("weekday(d)").calendarPart, CalendarPart::weekday);
  EXPECT_EQ(derived("month(d) + 1").calendarPart, CalendarPart::none);
  EXPECT_EQ(derived("'year'").calendarPart, CalendarPart::none);
}

}  // namespace
}  // namespace warplens::test
