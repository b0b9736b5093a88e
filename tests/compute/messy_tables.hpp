// Columns of every kind with gaps, and their cells in a form that std::map orders as keys are ordered.
#pragma once

#include <gmock/gmock.h>

#include <compare>
#include <map>

#include "base/words.hpp"
#include "tests/support/backend_test.hpp"

namespace warplens::test {

/// A long double holds any int64, uint64 or float64. Times are in nanoseconds.
struct KeyCell {
  bool isMissing = true;
  long double number = 0;
  std::string text;

  auto operator<=>(const KeyCell&) const = default;

  friend std::ostream& operator<<(std::ostream& stream, const KeyCell& cell) {
    return stream << (cell.isMissing ? "missing" : std::format("{} {}", cell.number, cell.text));
  }
};

using KeyCells = std::vector<KeyCell>;

inline KeyCells keyCellsOf(const Column& onHost) {
  const ArrayView values = onHost.values.view();
  const long double unit =
      holdsTimes(onHost.kind) ? std::round(1e9 * secondsPerUnit(onHost.kind) * values.rescale.slope) : 1;
  KeyCells cells(values.size);
  for (Index row = 0; row < values.size; ++row) {
    if (values.isMissing(row)) continue;
    cells[row] = onHost.kind == ColumnKind::text ? KeyCell{false, 0, formatCell(onHost, row)}
                                                 : KeyCell{false, unit * values.stored<long double>(row)};
  }
  return cells;
}

inline bool lacksAny(const KeyCells& key) {
  return std::ranges::any_of(key, &KeyCell::isMissing);
}

template <class T>
std::vector<T> drawnFrom(const std::vector<T>& choices, Index size, std::uint64_t seed) {
  std::vector<T> values;
  for (const Index choice : uniformIntegers<Index>(size, 0, std::ssize(choices) - 1, seed))
    values.push_back(choices[choice]);
  return values;
}

class TablesTest : public BackendTest {
 protected:
  template <class T>
  [[nodiscard]] Column ofKind(ColumnKind kind, const std::vector<T>& values, const std::string& name = "x",
                              double slope = 1) const {
    return {.name = name, .values = array(values, {.slope = slope}), .kind = kind};
  }

  [[nodiscard]] Column onHost(const Column& column) const {
    return column.withValues(toHost(executor(), column.values));
  }

  [[nodiscard]] Texts textsOf(const Column& column) const { return cellsOf(onHost(column)); }
  [[nodiscard]] KeyCells cellsIn(const Column& column) const { return keyCellsOf(onHost(column)); }

  /// Gives the cells of each row.
  [[nodiscard]] std::vector<KeyCells> rowsIn(const Table& table) const {
    std::vector<KeyCells> rows(table.rows());
    for (const Column& column : table.columns) {
      const KeyCells cells = cellsIn(column);
      for (Index row = 0; row < table.rows(); ++row) rows[row].push_back(cells.at(row));
    }
    return rows;
  }

  /// Gives a line for each column, such as "x int32: 1,,3".
  [[nodiscard]] Texts linesOf(const Table& table) const {
    Texts lines;
    for (const Column& column : table.columns) {
      lines.push_back(
          std::format("{} {}: {}", column.name, column.typeName(), joinWith(",", textsOf(column))));
    }
    return lines;
  }

  /// Each has few distinct values, so that any of them together still repeat.
  [[nodiscard]] Table messyKeys(Index rows, std::uint64_t seed) const {
    constexpr Index most = std::numeric_limits<Index>::max();
    constexpr auto top = std::numeric_limits<std::uint64_t>::max();
    const auto draw = [&](const auto& choices) { return drawnFrom(choices, rows, ++seed); };
    return {
        {column(draw(Texts{"", "b", "a", "é", "B", std::to_string(seed)}), "text"),
         column(draw(Gappy<std::int8_t>{{}, -128, 3, 127}), "narrow"),
         column(draw(std::vector<float>{std::nanf(""), -0.0F, 0, 3, -7}), "whole"),
         column(draw(Doubles{notANumber, -notANumber, -0.0, 0, 0.1, 3, -infinity, infinity, 5e-324}), "real"),
         column(draw(Gappy<Index>{{}, -most - 1, most, most - 1, 3}), "wide"),
         column(draw(std::vector<std::uint64_t>{top, top - 1, top - 9}), "high"),
         column(draw(std::vector<std::int32_t>{-20'000, 3, 20'000}), "sparse"),
         column(draw(std::vector<std::int16_t>{7}), "constant"), column(draw(Doubles{notANumber}), "empty"),
         ofKind(ColumnKind::boolean, draw(Gappy<std::uint8_t>{{}, 0, 1}), "flag"),
         ofKind(ColumnKind::date, draw(Gappy<std::int32_t>{{}, -1, 0, 20'000}), "day"),
         ofKind(ColumnKind::timestamp,
                draw(Gappy<Index>{{}, -1, 0, 1'728'000'000'000'000'000, 1'728'000'000'000'000'001}), "time",
                1e-9)}};
  }

  /// Gives each column alone, each with another, and then all together.
  [[nodiscard]] static std::vector<Table> keyChoices(const Table& keys) {
    std::vector<Table> choices;
    for (std::size_t key = 0; key < keys.columns.size(); ++key) {
      choices.push_back({{keys.columns[key]}});
      choices.push_back({{keys.columns[key], keys.columns[(key + 1) % keys.columns.size()]}});
    }
    choices.push_back(keys);
    return choices;
  }

  [[nodiscard]] std::map<KeyCells, Indices> rowsByKey(const Table& keys) const {
    std::map<KeyCells, Indices> groups;
    Index row = 0;
    for (const KeyCells& key : rowsIn(keys)) groups[key].push_back(row++);
    return groups;
  }
};

inline Texts namesOf(const Table& table) {
  Texts names;
  for (const Column& column : table.columns) names.push_back(column.name);
  return names;
}

}  // namespace warplens::test

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name.
#define WARPLENS_TEST_TABLES_ON_BOTH_BACKENDS(Suite) \
  class Suite : public TablesTest {};                \
  WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(Suite)
// NOLINTEND(bugprone-macro-parentheses)
