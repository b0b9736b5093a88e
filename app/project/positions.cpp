#include "app/project/positions.hpp"

#include <format>

#include "app/io/text/dates.hpp"
#include "compute/core/error.hpp"
#include "compute/core/format.hpp"

namespace warplens::project {

Json spellPosition(ColumnKind kind, double position) {
  if (!holdsTimes(kind)) return position;
  std::string text = formatValue(ColumnKind::timestamp, position * secondsPerUnit(kind));
  constexpr std::string_view midnight = " 00:00:00";
  if (text.ends_with(midnight)) text.resize(text.size() - midnight.size());
  return parseTimeParameter(text) ? Json(text) : Json(position);  // Years have four digits.
}

double readPosition(ColumnKind kind, const Json& value, const std::string& parameter) {
  if (value.is_number()) return value;
  if (!holdsTimes(kind))
    throw ParameterError(parameter, std::format("\"{}\" is a time, but the values are not", spell(value)));
  return static_cast<double>(parseTimeParameter(spell(value)).value_or(0)) / 1e6 / secondsPerUnit(kind);
}

std::optional<Index> parseTimeParameter(std::string_view text) {
  if (text.find_first_not_of("0123456789") != std::string_view("YYYY").size()) return std::nullopt;
  return io::parseMicroseconds(text, io::DateOrder::yearFirst);
}

}  // namespace warplens::project
