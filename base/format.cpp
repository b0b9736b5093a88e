#include "base/format.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <format>

#include "base/time_zone.hpp"
#include "base/units.hpp"

namespace warplens {
namespace {

std::string withSeparators(std::string number) {
  const Index firstDigit = number.starts_with('-') ? 1 : 0;
  const auto point = static_cast<Index>(std::min(number.find('.'), number.size()));
  for (Index at = point - 3; at > firstDigit; at -= 3) number.insert(at, 1, ',');
  return number;
}

std::string withoutTrailingZeros(std::string number) {
  if (number.find('.') == std::string::npos) return number;
  number.erase(number.find_last_not_of('0') + 1);
  if (number.ends_with('.')) number.pop_back();
  return number;
}

bool looksLikeFormula(std::string_view text) {
  const std::size_t first = text.find_first_not_of('\'');
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r").find(text[first]) != std::string_view::npos;
}

/// Division that rounds down, as times before 1970 need. Leaves the remainder in `amount`.
Index takeWhole(Index& amount, Index unit) {
  const Index whole = amount / unit - (amount % unit < 0 ? 1 : 0);
  amount = (amount % unit + unit) % unit;
  return whole;
}

}  // namespace

std::string formatCount(Index count) {
  return withSeparators(std::to_string(count));
}

std::string formatCount(Index count, std::string_view noun) {
  return std::format("{} {}{}", formatCount(count), noun, count == 1 ? "" : "s");
}

std::string formatNumber(double value, int digits) {
  if (value == 0) return "0";
  const double magnitude = std::abs(value);
  if (std::isnan(value) || magnitude < 1e-4 || magnitude >= 1e15)
    return std::format("{:.{}g}", value, digits);
  const int decimals = std::max(0, digits - 1 - static_cast<int>(std::floor(std::log10(magnitude))));
  return withSeparators(withoutTrailingZeros(std::format("{:.{}f}", value, decimals)));
}

std::string formatDecimals(double value, int decimals) {
  const std::string digits = std::format("{:.{}f}", std::abs(value), decimals);
  return value < 0 && digits.find_first_not_of("0.") != std::string::npos ? "-" + digits : digits;
}

std::string formatDifference(double value, int decimals) {
  const std::string opposite = formatDecimals(-value, decimals);
  return (opposite.starts_with('-') ? "+" : "") + formatDecimals(value, decimals);
}

double roundToPrecision(double value, double precision) {
  if (!std::isnormal(precision)) return value;
  const double exponent = std::floor(std::log10(precision));
  // Powers of ten below 1 are not exact, so those are divided by.
  const double scale = std::pow(10.0, std::abs(exponent));
  return exponent < 0 ? std::round(value * scale) / scale : std::round(value / scale) * scale;
}

std::string formatBytes(Index bytes) {
  constexpr std::array units{"bytes", "kB", "MB", "GB", "TB", "PB", "EB"};
  auto amount = static_cast<double>(bytes);
  std::size_t unit = 0;
  for (; amount >= 1000; ++unit) amount /= 1000;
  return std::format("{} {}", formatNumber(amount, 2), units.at(unit));
}

std::string formatShape(const Shape& shape) {
  return std::format("{} × {} × {}", formatCount(shape[0]), formatCount(shape[1]), formatCount(shape[2]));
}

std::string formatSpacing(const Geometry& geometry, int digits) {
  const auto along = [&](int axis) { return formatNumber(geometry.spacing.at(axis), digits); };
  return std::format("{} × {} × {} {}", along(0), along(1), along(2), formatUnit(geometry.lengthUnit()));
}

std::string formatDate(Index days) {
  const std::chrono::year_month_day date{std::chrono::sys_days{std::chrono::days{days}}};
  return std::format("{:04}-{:02}-{:02}", int{date.year()}, unsigned{date.month()}, unsigned{date.day()});
}

std::string formatTimestamp(Index ticks, Index ticksPerSecond, std::string_view timeZone) {
  const TimeZone zone(timeZone);
  Index seconds = takeWhole(ticks, ticksPerSecond);
  Index days = takeWhole(seconds, secondsPerDay);
  const Index offset = zone.offsetAt(std::clamp<Index>(days, -(1 << 30), 1 << 30) * secondsPerDay + seconds);
  seconds += offset;
  days += takeWhole(seconds, secondsPerDay);
  return formatDate(days) +
         withoutTrailingZeros(std::format(" {:02}:{:02}:{:02}.{:09}", seconds / 3600, seconds / 60 % 60,
                                          seconds % 60, ticks * (1'000'000'000 / ticksPerSecond))) +
         (zone.isUtc() ? "" : formatUtcOffset(offset));
}

std::string formatValue(ColumnKind kind, double value, std::string_view timeZone) {
  if (kind == ColumnKind::date) return formatDate(std::llround(value));
  if (kind == ColumnKind::timestamp) return formatTimestamp(std::llround(value * 1000), 1000, timeZone);
  return formatNumber(value);
}

std::string guardFormula(std::string_view text) {
  return (looksLikeFormula(text) ? "'" : "") + std::string(text);
}

std::string_view unguardFormula(std::string_view text) {
  return text.substr(text.starts_with('\'') && looksLikeFormula(text) ? 1 : 0);
}

}  // namespace warplens
