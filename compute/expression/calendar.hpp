#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>

#include "compute/expression/instruction.hpp"

namespace warplens::expression {

WARPLENS_HD inline std::chrono::sys_days mondayOf(std::chrono::sys_days day) {
  return day - (std::chrono::weekday{day} - std::chrono::weekday{1});
}

WARPLENS_HD inline std::chrono::sys_days firstOfMonth(std::chrono::year year, unsigned month) {
  return std::chrono::year_month_day{year, std::chrono::month{month}, std::chrono::day{1}};
}

/// By ISO 8601, a week belongs to the year of its Thursday.
WARPLENS_HD inline Index isoWeekOf(std::chrono::sys_days day) {
  const std::chrono::sys_days thursday = mondayOf(day) + std::chrono::days{3};
  return (thursday - firstOfMonth(std::chrono::year_month_day{thursday}.year(), 1)).count() / 7 + 1;
}

WARPLENS_HD inline Index partOfDate(Op part, std::chrono::sys_days day) {
  if (part == Op::weekday) return std::chrono::weekday{day}.iso_encoding();
  if (part == Op::week) return isoWeekOf(day);
  if (part == Op::startOfWeek) return mondayOf(day).time_since_epoch().count();
  const std::chrono::year_month_day date{day};
  const auto month = static_cast<unsigned>(date.month());
  const auto startOf = [&](unsigned months) {
    return firstOfMonth(date.year(), month - (month - 1) % months).time_since_epoch().count();
  };
  switch (part) {
    case Op::year: return static_cast<int>(date.year());
    case Op::quarter: return (month + 2) / 3;
    case Op::month: return month;
    case Op::startOfMonth: return startOf(1);
    case Op::startOfQuarter: return startOf(3);
    case Op::startOfYear: return startOf(12);
    default: return static_cast<unsigned>(date.day());
  }
}

/// `days` counts from 1970, and so does a result that is a date.
WARPLENS_HD inline double partOfDate(Op part, double days) {
  constexpr double farthest = 1e7;  // Within the years that chrono holds.
  if (std::isnan(days) || std::abs(days) > farthest) return notANumber;
  return static_cast<double>(
      partOfDate(part, std::chrono::sys_days{std::chrono::days{static_cast<int>(std::floor(days))}}));
}

/// The table has the starts of a zone's periods, and then as many offsets.
WARPLENS_HD inline double offsetInZone(double time, const double* table, int length) {
  const int periods = length / 2;
  return table[periods + std::max<Index>(countAtMost(table, periods, time) - 1, 0)];
}

}  // namespace warplens::expression
