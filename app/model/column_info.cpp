#include "app/model/column_info.hpp"

#include <array>
#include <cmath>

namespace warplens::model {

std::string_view ColumnInfo::plainTypeName() const {
  switch (kind) {
    case ColumnKind::boolean: return "true or false";
    case ColumnKind::date: return "date";
    case ColumnKind::timestamp: return "date and time";
    case ColumnKind::text: return "text";
    case ColumnKind::number: break;
  }
  return holdsPlainIntegers ? "whole number" : "number";
}

std::string ColumnInfo::nameOfValue(double value) const {
  constexpr std::array months{"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                              "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
  constexpr std::array weekdays{"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"};
  const auto among = [](const auto& names, double place) {
    const bool exists = place >= 0 && place < static_cast<double>(names.size()) && place == std::floor(place);
    return exists ? std::string(names.at(static_cast<std::size_t>(place))) : std::string();
  };
  if (calendarPart == CalendarPart::month) return among(months, value - 1);
  return calendarPart == CalendarPart::weekday ? among(weekdays, value - 1) : among(clusterNames, value);
}

}  // namespace warplens::model
