// Dates and times in ISO 8601, or as spreadsheets save them: 15/01/2024, 15-Jan-24, January 15, 2024 3:04 PM.
#pragma once

#include <optional>
#include <string_view>

#include "app/io/basics/read_options.hpp"

namespace warplens::io {

/// Days since 1970. `order` decides only where the cell does not.
std::optional<std::int32_t> parseDate(std::string_view cell, DateOrder order);

/// Since 1970. A time with a zone is moved to UTC.
std::optional<std::int64_t> parseMicroseconds(std::string_view cell, DateOrder order);
std::optional<std::int64_t> parseNanoseconds(std::string_view cell, DateOrder order);

/// With or without a time of day, and in either order.
bool isTime(std::string_view cell);

bool hasTimeZone(std::string_view cell, DateOrder order);
/// Gives the seconds by which a time that has a zone is ahead of UTC.
std::int64_t utcOffsetOf(std::string_view cell);

/// As in 24/01/15.
bool mayStartWithShortYear(std::string_view cell);

/// Whether each order makes another date of it, as of 03/04/2025. With points, the day is first by custom.
bool readsEitherWay(std::string_view cell);

}  // namespace warplens::io
