#include "app/model/positions.hpp"

#include <format>

#include "app/io/basics/dates.hpp"
#include "base/error.hpp"
#include "base/format.hpp"
#include "base/time_zone.hpp"

namespace warplens::model {

Json positionToJson(const ColumnInfo& column, double position) {
  if (!holdsTimes(column.kind)) return position;
  std::string text =
      formatValue(ColumnKind::timestamp, position * secondsPerUnit(column.kind), column.timeZone);
  constexpr std::string_view midnight = " 00:00:00";
  if (text.ends_with(midnight)) text.resize(text.size() - midnight.size());
  return parseTimeParameter(text) ? Json(text) : Json(position);  // Years have four digits.
}

double readPosition(const ColumnInfo& column, const Json& value, const std::string& parameter) {
  if (value.is_number()) return value;
  if (!holdsTimes(column.kind))
    throw ParameterError(parameter, std::format("\"{}\" is a time, but the values are not", toString(value)));
  const double seconds = static_cast<double>(parseTimeParameter(toString(value)).value_or(0)) / 1e6;
  const bool isLocal = !io::hasTimeZone(toString(value), io::DateOrder::yearFirst);
  const Index offset =
      isLocal ? TimeZone(column.timeZone).offsetOfLocal(std::llround(std::floor(seconds))) : 0;
  return (seconds - static_cast<double>(offset)) / secondsPerUnit(column.kind);
}

std::optional<Index> parseTimeParameter(std::string_view text) {
  if (text.find_first_not_of("0123456789") != std::string_view("YYYY").size()) return std::nullopt;
  return io::parseMicroseconds(text, io::DateOrder::yearFirst);
}

}  // namespace warplens::model
