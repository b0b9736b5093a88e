// Times as they are written, and as the clock of a zone shows them.
#pragma once

#include "base/time_zone.hpp"
#include "compute/expression/term.hpp"

namespace warplens::expression {

/// Reads ISO 8601 as an instant. A time with no offset is that on the clock of `zone`.
std::optional<std::chrono::microseconds> parseTime(const std::string& text, const TimeZone& zone);

/// Gives the days since 1970 of the date that is written in a date or a time of ISO 8601.
std::optional<double> parseDate(std::string_view text);

enum class Toward : std::uint8_t { localTime, utc };

Term shiftByZone(Term time, const std::string& timeZone, Toward toward);

/// Gives the last instant at which the zone's clock showed a multiple of `unit` seconds.
Term truncateInZone(Term time, const std::string& timeZone, int unit);

}  // namespace warplens::expression
