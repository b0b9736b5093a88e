#include "app/io/text/decimal_mark.hpp"

#include <algorithm>
#include <format>

#include "base/error.hpp"

namespace warplens::io {
namespace {

constexpr Index sampleSize = 1000;

/// How the cells of a column that have a point or a comma read with each as the decimal mark.
struct Readings {
  bool withPoint = true;
  bool withComma = true;
  std::string_view example;
};

bool isMostlyWords(const Cells& cells) {
  Index leadOfWords = 0;
  for (Index row = 0; row < std::min(cells.size(), sampleSize); ++row) {
    if (!Notation{}.isMissingAmongValues(cells[row]))
      leadOfWords += isNumber(splitUnit(cells[row]).number) ? -1 : 1;
  }
  return leadOfWords > 0;
}

Readings tryBothMarks(const Cells& cells) {
  Readings readings;
  if (!cells.anyHas('.') && !cells.anyHas(',')) return readings;
  if (isMostlyWords(cells)) return {false, false};
  for (Index row = 0, seen = 0; row < cells.size() && seen < sampleSize; ++row) {
    const std::string_view cell = cells[row];
    if (cell.find_first_of(".,") == std::string_view::npos || Notation{}.isMissingAmongValues(cell)) continue;
    const std::string number = splitUnit(cell).number;
    if (!isNumber(number)) continue;  // A stray word, such as "n.d."
    readings.withPoint = readings.withPoint && parseNumber<double>(number, '.');
    readings.withComma = readings.withComma && parseNumber<double>(number, ',');
    readings.example = cell;
    ++seen;
  }
  return readings;
}

ParameterError doubtAbout(std::string_view cell) {
  return {"decimal", std::format("in \"{}\" the mark may be a decimal mark or may group thousands; say "
                                 "whether the decimal mark is a comma or a point",
                                 cell)};
}

}  // namespace

char chooseDecimalMark(std::span<const Cells> columns, char delimiter, std::vector<Note>& notes) {
  int leadOfPoint = 0;
  // From columns that read either way.
  std::string_view withPoint;
  std::string_view withComma;
  for (const Cells& cells : columns) {
    const Readings readings = tryBothMarks(cells);
    leadOfPoint += int{readings.withPoint} - int{readings.withComma};
    if (!readings.withPoint || !readings.withComma || readings.example.empty()) continue;
    (readings.example.find(',') == std::string_view::npos ? withPoint : withComma) = readings.example;
  }

  // Commas between the fields speak for a decimal point, and only semicolons cast doubt on one.
  if (delimiter == ',' && leadOfPoint < 0 && !withPoint.empty()) throw doubtAbout(withPoint);
  if (delimiter != ',' && leadOfPoint == 0 && !withComma.empty()) throw doubtAbout(withComma);
  if (delimiter == ';' && leadOfPoint == 0 && !withPoint.empty()) throw doubtAbout(withPoint);

  const char mark = leadOfPoint < 0 ? ',' : '.';
  if (const std::string_view grouped = mark == ',' ? withPoint : withComma;
      !grouped.empty() && delimiter != ',') {
    notes.push_back({std::format("the mark in \"{}\" was read as grouping thousands, since other columns "
                                 "have \"{}\" as the decimal mark",
                                 grouped, mark),
                     "decimal"});
  }
  return mark;
}

}  // namespace warplens::io
