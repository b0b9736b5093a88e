#include "app/io/text/column_types.hpp"

#include <algorithm>
#include <atomic>
#include <format>
#include <ranges>

#include "app/io/arrow_table.hpp"
#include "compute/backend/cpu.hpp"
#include "compute/core/error.hpp"
#include "compute/text/encode.hpp"

namespace warplens::io {
namespace {

/// Enough cells to judge a column by.
constexpr Index sampleSize = 1000;

/// The column as `parse` reads it, or nothing if a cell does not fit. The first misfit stops all threads, so
/// trying a wrong type costs little.
template <class Parse>
std::optional<Array> parseAll(const Executor& executor, const Cells& cells, const Notation& notation,
                              const Parse& parse) {
  using T = std::invoke_result_t<Parse, std::string_view>::value_type;
  const auto values = hostBuffer<T>(cells.size());
  const auto validBits = hostBuffer<std::uint8_t>(divideUp(cells.size(), 8));
  std::atomic<bool> fits = true;
  std::atomic<bool> anyMissing = false;

  const auto convert = [&](Index row) {
    const std::string_view cell = cells[row];
    const bool missing = notation.isMissingAmongValues(cell);
    const std::optional<T> value = missing ? std::numeric_limits<T>::quiet_NaN() : parse(cell);
    if (!value) fits = false;
    if (missing && !anyMissing) anyMissing = true;
    values.data()[row] = value.value_or(T{});
    return !missing;
  };
  cpu::forChunks(executor, validBits.size(), cpu::chunkSize / 8, [&](Index begin, Index end) {
    for (Index byte = begin; byte < end && fits; ++byte) {
      validBits.data()[byte] = packValidByte(byte, cells.size(), convert);
    }
  });
  if (!fits) return std::nullopt;
  return Array(values, std::is_integral_v<T> && anyMissing ? validBits : Buffer<std::uint8_t>());
}

template <class Test>
bool anyCell(const Cells& cells, const Test& test) {
  return std::ranges::any_of(std::views::iota(Index{0}, cells.size()),
                             [&](Index row) { return test(cells[row]); });
}

std::optional<Column> parseAsValues(const Executor& executor, const Cells& cells, const Notation& notation) {
  const auto as = [&](const auto& parse) { return parseAll(executor, cells, notation, parse); };
  const auto asNumbers = [&]<class T>(T) {
    return as([&](std::string_view cell) { return parseNumber<T>(cell, notation.decimal); });
  };
  const auto isValue = [&](std::string_view cell) { return !notation.isMissingAmongValues(cell); };

  if (!anyCell(cells, isValue)) {
    if (anyCell(cells, [&](std::string_view cell) { return !notation.isMissing(cell); })) return std::nullopt;
    return Column{.values = asNumbers(double{}).value_or(Array())};
  }
  if (auto values = asNumbers(std::int64_t{})) return Column{.values = *values};
  if (auto values = asNumbers(std::uint64_t{})) return Column{.values = *values};
  // Whole numbers that have not fitted by now are ids, and a float would drop their last digits.
  if (!anyCell(cells, [&](std::string_view cell) { return isValue(cell) && !isDigits(cell); }))
    return std::nullopt;
  if (auto values = asNumbers(double{})) return Column{.values = *values};
  if (auto values = as(parseTruth)) return Column{.values = *values, .kind = ColumnKind::boolean};
  if (auto values = as(parseDate)) return Column{.values = *values, .kind = ColumnKind::date};

  const auto zone = [&] { return anyCell(cells, hasTimeZone) ? "UTC" : ""; };
  if (auto ticks = as(parseMicroseconds)) return timestampColumn(*ticks, arrow::TimeUnit::MICRO, zone());
  if (auto ticks = as(parseNanoseconds)) return timestampColumn(*ticks, arrow::TimeUnit::NANO, zone());
  return std::nullopt;
}

std::optional<Index> findStrayWord(const Cells& cells, const Notation& notation) {
  std::optional<Index> first;
  Index numbers = 0;
  Index words = 0;
  for (Index row = 0; row < cells.size() && (row < sampleSize || !first); ++row) {
    const std::string_view cell = cells[row];
    if (notation.isMissingAmongValues(cell)) continue;
    if (parseNumber<double>(cell, notation.decimal)) {
      ++numbers;
    } else if (isDigits(cell)) {
      return std::nullopt;  // A code such as 007: the column is rightly text.
    } else if (++words == 1) {
      first = row;
    }
  }
  return numbers >= 4 * words ? first : std::nullopt;
}

/// How the cells of a column that have a point or a comma read with each as the decimal mark.
struct Readings {
  bool withPoint = true;
  bool withComma = true;
  std::string_view example;
};

Readings tryBothMarks(const Cells& cells) {
  Readings readings;
  if (!cells.anyHas('.') && !cells.anyHas(',')) return readings;
  for (Index row = 0, seen = 0; row < cells.size() && seen < sampleSize; ++row) {
    const std::string_view cell = cells[row];
    if (cell.find_first_of(".,") == std::string_view::npos || Notation{}.isMissingAmongValues(cell)) continue;
    readings.withPoint = readings.withPoint && parseNumber<double>(cell, '.');
    readings.withComma = readings.withComma && parseNumber<double>(cell, ',');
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

ParsedColumn parseColumn(const Executor& executor, const Cells& cells, const Notation& notation) {
  if (auto column = parseAsValues(executor, cells, notation)) return {std::move(*column)};
  const auto textAt = [&](Index row) {
    return notation.isMissing(cells[row]) ? std::string_view() : cells[row];
  };
  return {encodeText(executor, cells.size(), textAt), findStrayWord(cells, notation)};
}

}  // namespace warplens::io
