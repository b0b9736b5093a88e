// Values as people read them. None of this depends on the locale.
#pragma once

#include <string>
#include <string_view>

#include "base/geometry.hpp"
#include "base/kinds.hpp"

namespace warplens {

/// "1,234,567"
std::string formatCount(Index count);

/// "1 row", "2,000 rows"
std::string formatCount(Index count, std::string_view noun);

/// With thousands separators, to about `digits` significant digits: "12,345.7", "1.5e-09".
std::string formatNumber(double value, int digits = 6);

/// "-0.25". What rounds to zero has no sign.
std::string formatDecimals(double value, int decimals);

/// "+0.25". What rounds to zero has no sign.
std::string formatDifference(double value, int decimals);

/// The nearest number with no decimal digit finer than needed for `precision`, so that it reads well.
double roundToPrecision(double value, double precision);

/// "1.5 GB"
std::string formatBytes(Index bytes);

/// "701 × 900 × 719"
std::string formatShape(const Shape& shape);

/// "0.72 × 0.72 × 1 mm"
std::string formatSpacing(const Geometry& geometry, int digits = 6);

/// Gives text such as "2025-12-31" for a number of days since 1970.
std::string formatDate(Index days);

/// "2025-12-31 23:59:59.5". In a zone other than UTC it is the local time, followed by its offset.
std::string formatTimestamp(Index ticks, Index ticksPerSecond, std::string_view timeZone = {});

/// A value on the scale of a column of this kind: a date or a time in ISO 8601, else a number.
std::string formatValue(ColumnKind kind, double value, std::string_view timeZone = {});
/// Puts an apostrophe before text that a spreadsheet would run as a formula. Text that already looks guarded
/// gets another, so that `unguardFormula` always gives it back.
std::string guardFormula(std::string_view text);
std::string_view unguardFormula(std::string_view text);

}  // namespace warplens
