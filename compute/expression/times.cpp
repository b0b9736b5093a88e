#include "compute/expression/times.hpp"

#include <charconv>
#include <sstream>

namespace warplens::expression {
namespace {

constexpr std::size_t dateLength = 10;

std::vector<double> tableOfZone(const TimeZone& zone, Toward toward) {
  const std::vector<TimeZone::Period> periods = zone.periods();
  std::vector<double> table;
  table.reserve(2 * periods.size());
  for (const auto& [start, offset] : periods)
    table.push_back(static_cast<double>(toward == Toward::utc ? start + offset : start));
  for (const auto& [start, offset] : periods)
    table.push_back(static_cast<double>(toward == Toward::utc ? -offset : offset));
  return table;
}

}  // namespace

std::optional<std::chrono::microseconds> parseTime(const std::string& text, const TimeZone& zone) {
  const std::size_t suffix = std::min(text.find_first_of("Z+-", dateLength), text.size());
  const std::optional<Index> offset = parseUtcOffset(text.substr(suffix));
  if (suffix < text.size() && !offset) return std::nullopt;
  for (const char* format : {"%F", "%F %R", "%F %T", "%FT%R", "%FT%T"}) {
    std::istringstream stream(text.substr(0, suffix));
    stream.imbue(std::locale::classic());
    std::chrono::sys_time<std::chrono::microseconds> time;
    if (!std::chrono::from_stream(stream, format, time) || stream.peek() != EOF) continue;
    const Index local = std::chrono::floor<std::chrono::seconds>(time).time_since_epoch().count();
    return time.time_since_epoch() - std::chrono::seconds(offset.value_or(zone.offsetOfLocal(local)));
  }
  return std::nullopt;
}

// A column may have millions of texts, for which the streams of parseTime are too slow.
std::optional<double> parseDate(std::string_view text) {
  const auto fits = [](std::string_view part, std::string_view shape) {
    return std::ranges::equal(part, shape, [](char found, char wanted) {
      return wanted == '0' ? found >= '0' && found <= '9' : found == wanted;
    });
  };
  if (!fits(text.substr(0, dateLength), "0000-00-00")) return std::nullopt;
  const std::string_view time = text.substr(dateLength, 6);
  if (!time.empty() && !fits(time, " 00:00") && !fits(time, "T00:00")) return std::nullopt;
  const auto field = [&](std::size_t first) {
    int number = 0;
    std::from_chars(text.begin() + first, text.end(), number);
    return number;
  };
  const std::chrono::year_month_day date = std::chrono::year{field(0)} / field(5) / field(8);
  if (!date.ok()) return std::nullopt;
  return static_cast<double>(std::chrono::sys_days{date}.time_since_epoch().count());
}

Term shiftByZone(Term time, const std::string& timeZone, Toward toward) {
  const TimeZone zone(timeZone);
  if (zone.isUtc()) return time;
  Term shifted = Term::of(Op::shiftByZone, Type::time, std::move(time));
  shifted.table = tableOfZone(zone, toward);
  return shifted;
}

Term truncateInZone(Term time, const std::string& timeZone, int unit) {
  Term truncated = Term::of(Op::truncateInZone, Type::time, std::move(time));
  truncated.constant = unit;
  truncated.table = tableOfZone(TimeZone(timeZone), Toward::localTime);
  truncated.timeZone = timeZone;
  return truncated;
}

}  // namespace warplens::expression
