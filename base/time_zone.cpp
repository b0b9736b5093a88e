#include "base/time_zone.hpp"

#include <algorithm>
#include <format>

#include "base/error.hpp"

namespace warplens {
namespace {

constexpr std::chrono::sys_seconds startOfYear(int year) {
  return std::chrono::sys_days(std::chrono::year(year) / 1 / 1);
}

/// The library's rules overflow outside the calendar, where a damaged file may put a time.
std::chrono::seconds withinCalendar(Index seconds) {
  return std::clamp(std::chrono::seconds(seconds), startOfYear(1).time_since_epoch(),
                    startOfYear(10'000).time_since_epoch());
}

}  // namespace

TimeZone::TimeZone(std::string_view name) {
  if (name.empty() || name == "UTC" || name == "Etc/UTC") return;
  if (const std::optional<Index> offset = parseUtcOffset(name)) {
    fixedOffset_ = *offset;
    return;
  }
  try {
    rules_ = std::chrono::locate_zone(name);
  } catch (const std::runtime_error&) {
    throw Error(std::format("the time zone \"{}\" is not known", name));
  }
}

Index TimeZone::offsetAt(Index instant) const {
  if (rules_ == nullptr) return fixedOffset_;
  return rules_->get_info(std::chrono::sys_seconds(withinCalendar(instant))).offset.count();
}

Index TimeZone::offsetOfLocal(Index local) const {
  if (rules_ == nullptr) return fixedOffset_;
  return rules_->get_info(std::chrono::local_seconds(withinCalendar(local))).first.offset.count();
}

std::vector<TimeZone::Period> TimeZone::periods() const {
  std::chrono::sys_seconds start = startOfYear(1800);
  if (rules_ == nullptr) return {{start.time_since_epoch().count(), fixedOffset_}};
  std::vector<Period> found;
  while (start < startOfYear(2401)) {
    const std::chrono::sys_info period = rules_->get_info(start);
    found.push_back({start.time_since_epoch().count(), period.offset.count()});
    start = period.end;
  }
  return found;
}

std::optional<Index> parseUtcOffset(std::string_view text) {
  if (text == "Z") return 0;
  if (text.find_first_of("+-") != 0) return std::nullopt;
  std::string digits(text.substr(1));
  std::erase(digits, ':');
  const bool isInPairs = digits.size() == 2 || digits.size() == 4 || digits.size() == 6;
  if (!isInPairs || digits.find_first_not_of("0123456789") != std::string::npos) return std::nullopt;
  digits.resize(6, '0');
  const Index number = std::stoi(digits);
  const Index seconds = number / 10'000 * 3600 + number / 100 % 100 * 60 + number % 100;
  return text.front() == '-' ? -seconds : seconds;
}

std::string formatUtcOffset(Index seconds) {
  const Index size = std::abs(seconds);
  // Clocks were set by the sun before zones were agreed, so an old offset may have seconds.
  return std::format("{}{:02}:{:02}", seconds < 0 ? '-' : '+', size / 3600, size / 60 % 60) +
         (size % 60 != 0 ? std::format(":{:02}", size % 60) : "");
}

}  // namespace warplens
