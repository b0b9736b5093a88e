#pragma once

#include <string_view>

#include "base/scalar_type.hpp"

namespace warplens {

/// What a file can hold. These are in the order of the alternatives of Dataset.
enum class DataKind : std::uint8_t { table, volume, surface };

constexpr std::string_view nameOf(DataKind kind) {
  constexpr std::string_view names[] = {"table", "volume", "surface"};
  return names[static_cast<int>(kind)];
}

/// What a column's values mean.
enum class ColumnKind : std::uint8_t {
  number,
  boolean,    ///< uint8, 0 or 1
  date,       ///< int32 days since 1970
  timestamp,  ///< int64 ticks since 1970; the slope turns them into seconds
  text,       ///< int32 positions in the dictionary
};

constexpr bool holdsTimes(ColumnKind kind) {
  return kind == ColumnKind::date || kind == ColumnKind::timestamp;
}

inline constexpr Index secondsPerDay = 86'400;

/// Whole numbers may count one of these, so that an axis can say "Mon" for 1, and "2025" with no separator.
enum class CalendarPart : std::uint8_t { none, year, month, weekday };

/// Of the values of a column that holds times.
constexpr double secondsPerUnit(ColumnKind kind) {
  return kind == ColumnKind::date ? secondsPerDay : 1;
}

/// Gives the public name of a column's type, such as "float32" or "text".
constexpr std::string_view typeNameOf(ColumnKind kind, ScalarType stored) {
  switch (kind) {
    case ColumnKind::boolean: return "bool";
    case ColumnKind::date: return "date";
    case ColumnKind::timestamp: return "timestamp";
    case ColumnKind::text: return "text";
    case ColumnKind::number: break;
  }
  return nameOf(stored);
}

}  // namespace warplens
