// Places on a column's scale, as parameters hold them: numbers, or text for dates and times.
#pragma once

#include "app/model/column_info.hpp"
#include "app/model/field.hpp"

namespace warplens::model {

/// A time is given to the millisecond.
Json positionToJson(const ColumnInfo& column, double position);

/// Takes a validated value of a field that accepts times. Throws ParameterError for `parameter` if it is a
/// time and the column holds none. A time with no offset is in the column's zone.
double readPosition(const ColumnInfo& column, const Json& value, const std::string& parameter);

/// Microseconds since 1970, for a time that starts with its year. Other orders would be guesses.
std::optional<Index> parseTimeParameter(std::string_view text);

}  // namespace warplens::model
