#include "app/io/text/decimal_mark.hpp"

#include <format>

#include "compute/core/error.hpp"

namespace warplens::io {
namespace {

/// How the cells of a column that have a point or a comma read with each as the decimal mark.
struct Readings {
  bool withPoint = true;
  bool withComma = true;
  std::string_view example;
};

Readings tryBothMarks(const Cells& cells) {
  constexpr Index sampleSize = 1000;
  Readings readings;
  if (!cells.anyHas('.') && !cells.anyHas(',')) return readings;
  for (Index row = 0, seen = 0; row < cells.size() && seen < sampleSize; ++row) {
    const std::string_view cell = cells[row];
    if (cell.find_first_of(".,") == std::string_view::npos || Notation{}.isMissingAmongValues(cell)) continue;
    const std::string number = splitUnit(cell).number;
    readings.withPoint = readings.withPoint && parseNumber<double>(number, '.');
    readings.withComma = readings.withComma && parseNumber<double>(number, ',');
    readings.example = cell;
    ++seen;
  }
  return readings;
}

}  // namespace

char chooseDecimalMark(std::span<const Cells> columns, char delimiter) {
  int leadOfPoint = 0;
  std::string_view ambiguous;
  for (const Cells& cells : columns) {
    const Readings readings = tryBothMarks(cells);
    leadOfPoint += int{readings.withPoint} - int{readings.withComma};
    // A comma between the fields rules out one in the numbers, and only semicolons cast doubt on a point.
    const bool inDoubt =
        delimiter == ';' || (delimiter != ',' && readings.example.find(',') != std::string_view::npos);
    if (readings.withPoint && readings.withComma && inDoubt && ambiguous.empty())
      ambiguous = readings.example;
  }
  if (leadOfPoint == 0 && !ambiguous.empty()) {
    throw ParameterError("decimal",
                         std::format("in \"{}\" the mark may be a decimal mark or may group thousands; say "
                                     "whether the decimal mark is a comma or a point",
                                     ambiguous));
  }
  return leadOfPoint < 0 ? ',' : '.';
}

}  // namespace warplens::io
