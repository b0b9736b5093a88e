// Values as people read them. None of this depends on the locale.
#pragma once

#include <string>
#include <string_view>

#include "compute/core/table.hpp"
#include "compute/core/volume.hpp"

namespace warplens {

/// "1,234,567"
std::string formatCount(Index count);

/// "1 row", "2,000 rows"
std::string formatCount(Index count, std::string_view noun);

/// With thousands separators, to about `digits` significant digits: "12,345.7", "1.5e-09".
std::string formatNumber(double value, int digits = 6);

/// The nearest number with no decimal digit finer than needed for `precision`, so that it reads well.
double roundToPrecision(double value, double precision);

/// "1.5 GB"
std::string formatBytes(Index bytes);

/// "701 × 900 × 719"
std::string formatShape(const Shape& shape);

/// "0.72 × 0.72 × 1 mm"
std::string formatSpacing(const Geometry& geometry, int digits = 6);

/// "2025-12-31 23:59:59.5"
std::string formatTimestamp(Index ticks, Index ticksPerSecond);

/// A value on the scale of a column of this kind: a date or a time in ISO 8601, else a number.
std::string formatValue(ColumnKind kind, double value);

/// A cell of a column on the host, with every digit and no separators. Empty if it is missing.
std::string formatCell(const Column& column, Index row);

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
std::string guardFormula(std::string_view text);

}  // namespace warplens
