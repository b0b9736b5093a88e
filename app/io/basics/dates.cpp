#include "app/io/basics/dates.hpp"

#include <arrow/util/value_parsing.h>

#include <array>
#include <charconv>
#include <format>

#include "app/io/basics/scan.hpp"
#include "base/time_zone.hpp"

namespace warplens::io {
namespace {

bool isLetter(unsigned char letter) {
  return std::isalpha(letter) != 0;
}

/// -1 unless these are one or two digits.
int smallNumber(std::string_view digits) {
  int number = -1;
  if (digits.size() <= 2) std::from_chars(digits.begin(), digits.end(), number);
  return number;
}

/// Gives the month with that English name, or its first three letters or more. Any other word gives 0.
int monthNamed(std::string_view word) {
  constexpr std::array<std::string_view, 12> names{"january",   "february", "march",    "april",
                                                   "may",       "june",     "july",     "august",
                                                   "september", "october",  "november", "december"};
  const auto* found = std::ranges::find_if(names, [&](std::string_view name) {
    return word.size() >= 3 && isOneOf(word, {name.substr(0, word.size())});
  });
  return found == names.end() ? 0 : static_cast<int>(found - names.begin()) + 1;
}

/// Digits, or letters.
std::string_view takePart(std::string_view& text) {
  const std::string_view digits = takeWhile(text, isDigit);
  return digits.empty() ? takeWhile(text, isLetter) : digits;
}

/// Gives an empty text unless `text` starts with a date. Whether the calendar has that day is left to Arrow.
std::string takeDate(std::string_view& text, DateOrder order) {
  constexpr std::string_view marks = " ,./-";
  std::string_view day = takePart(text);
  const std::string_view mark = takeAnyOf(text, marks);
  std::string_view month = takePart(text);
  const bool sameMarks = takeAnyOf(text, marks) == mark;
  std::string_view year = takePart(text);

  if ((day.size() == 4 && isDigit(day.front())) || order == DateOrder::yearFirst) {
    std::swap(day, year);
  } else if (monthNamed(day) != 0 || (monthNamed(month) == 0 && order == DateOrder::monthFirst)) {
    std::swap(day, month);
  }
  const int named = monthNamed(month);
  if (named == 0 && (!sameMarks || mark.find_first_of("./-") != 0)) return {};

  // 1.2.10 and 12-10-11 are more likely codes than dates.
  const bool padded = mark == "." && day.size() == 2 && month.size() == 2;
  const bool shortYear = year.size() == 2 && (named != 0 || mark == "/" || padded);
  constexpr int firstOfLastCentury = 50;
  const char* century = smallNumber(year) < firstOfLastCentury ? "20" : "19";
  if (year.size() != 4 && !shortYear) return {};
  return std::format("{}{}-{:02}-{:02}", shortYear ? century : "", year,
                     named != 0 ? named : smallNumber(month), smallNumber(day));
}

/// Turns " 3:04 PM" into " 15:04". What is not a time of day gives text that will not parse.
std::string inIsoTime(std::string_view text) {
  takeAnyOf(text, " ,T");
  int hour = smallNumber(takeWhile(text, isDigit));
  const std::string_view finer = takeAnyOf(text, "0123456789:.");
  if (finer.empty()) return "?";
  if (!skip(text, "\u202F")) skip(text, " ");
  if (isOneOf(text.substr(0, 2), {"am", "pm"}) && hour >= 1 && hour <= 12) {
    hour = hour % 12 + (isOneOf(text.substr(0, 2), {"pm"}) ? 12 : 0);
    text.remove_prefix(2);
    skip(text, " ");
  }
  return std::format(" {:02}{}{}", hour, finer, text == "UTC" ? "Z" : text);
}

std::optional<std::int64_t> parseTicks(std::string_view cell, DateOrder order, arrow::TimeUnit::type unit,
                                       bool* hasZone = nullptr) {
  std::int64_t ticks = 0;
  const auto parseIso = [&](std::string_view iso) {
    return arrow::internal::ParseTimestampISO8601(iso.data(), iso.size(), unit, &ticks, hasZone);
  };
  if (parseIso(cell)) return ticks;
  const std::string date = takeDate(cell, order);
  if (date.empty() || !parseIso(cell.empty() ? date : date + inIsoTime(cell))) return std::nullopt;
  return ticks;
}

}  // namespace

std::optional<std::int32_t> parseDate(std::string_view cell, DateOrder order) {
  if (cell.find(':') != std::string_view::npos) return std::nullopt;
  const auto seconds = parseTicks(cell, order, arrow::TimeUnit::SECOND);
  if (!seconds || *seconds % secondsPerDay != 0) return std::nullopt;
  return static_cast<std::int32_t>(*seconds / secondsPerDay);
}

std::optional<std::int64_t> parseMicroseconds(std::string_view cell, DateOrder order) {
  return parseTicks(cell, order, arrow::TimeUnit::MICRO);
}

std::optional<std::int64_t> parseNanoseconds(std::string_view cell, DateOrder order) {
  return parseTicks(cell, order, arrow::TimeUnit::NANO);
}

// Microseconds reach every year, and nanoseconds every digit.
bool isTime(std::string_view cell) {
  return std::ranges::any_of(std::array{DateOrder::dayFirst, DateOrder::monthFirst}, [&](DateOrder order) {
    return parseMicroseconds(cell, order) || parseNanoseconds(cell, order);
  });
}

bool hasTimeZone(std::string_view cell, DateOrder order) {
  bool hasZone = false;
  // Nanoseconds reach only from the year 1677 to 2262.
  return (parseTicks(cell, order, arrow::TimeUnit::NANO, &hasZone) ||
          parseTicks(cell, order, arrow::TimeUnit::MICRO, &hasZone)) &&
         hasZone;
}

std::int64_t utcOffsetOf(std::string_view cell) {
  return parseUtcOffset(cell.substr(std::min(cell.find_last_of("+-Z"), cell.size()))).value_or(0);
}

bool mayStartWithShortYear(std::string_view cell) {
  std::string_view rest = cell;
  return takeWhile(rest, isDigit).size() == 2 && rest.starts_with('/') &&
         !takeDate(cell, DateOrder::yearFirst).empty();
}

bool readsEitherWay(std::string_view cell) {
  const int first = smallNumber(takeWhile(cell, isDigit));
  if (first < 1 || first > 12 || takeAnyOf(cell, "/-").empty()) return false;
  const int second = smallNumber(takeWhile(cell, isDigit));
  return second >= 1 && second <= 12 && second != first;
}

}  // namespace warplens::io
