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
  std::string example;
  Index seen = 0;

  auto members() { return std::tie(withPoint, withComma, example, seen); }
};

bool isMostlyWords(const Cells& cells) {
  const auto count = [](Index& leadOfWords, Index row, std::string_view cell) {
    if (!Notation{}.isMissingAmongValues(cell)) leadOfWords += isNumber(splitUnit(cell).number) ? -1 : 1;
    return row + 1 < sampleSize;
  };
  return cells.scan(Index{0}, count) > 0;
}

Readings tryBothMarks(const Cells& cells) {
  if (!cells.anyHas('.') && !cells.anyHas(',')) return {};
  if (isMostlyWords(cells)) return {false, false};
  return cells.scan(Readings(), [](Readings& readings, Index /*row*/, std::string_view cell) {
    if (cell.find_first_of(".,") == std::string_view::npos || Notation{}.isMissingAmongValues(cell))
      return true;
    const std::string number = splitUnit(cell).number;
    if (!isNumber(number)) return true;  // A stray word, such as "n.d."
    readings.withPoint = readings.withPoint && parseNumber<double>(number, '.');
    readings.withComma = readings.withComma && parseNumber<double>(number, ',');
    readings.example = cell;
    return ++readings.seen < sampleSize;
  });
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
  std::string withPoint;
  std::string withComma;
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
