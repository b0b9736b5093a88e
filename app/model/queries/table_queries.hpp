// What the window asks about a table's rows and columns. A faulty condition selects nothing, unless it is
// counted.
#pragma once

#include "app/model/column_info.hpp"
#include "app/model/queries/lane.hpp"
#include "app/model/statistics.hpp"

namespace warplens::model {

struct CountSelectionQuery {
  static constexpr Lane lane = Lane::views;
  using Answer = Index;

  NodeId table{};
  std::string condition;
};

struct ColumnFacts {
  Key key = 0;
  Index missing = 0;
  /// It is a small histogram, with heights from 0 to 1.
  std::vector<double> bars;
};

struct ColumnFactsQuery {
  static constexpr Lane lane = Lane::tables;
  using Answer = std::vector<ColumnFacts>;

  NodeId table{};
  std::vector<std::string> columns;
};

struct ColumnStatistics {
  std::string column;
  Statistics all;
  std::optional<Statistics> selected;
};

struct StatisticsQuery {
  static constexpr Lane lane = Lane::tables;
  using Answer = std::vector<ColumnStatistics>;

  NodeId table{};
  std::vector<std::string> columns;
  std::string condition;
};

/// The order stays in the engine, and the answer is its key.
struct SortQuery {
  static constexpr Lane lane = Lane::tables;
  using Answer = Key;

  NodeId table{};
  std::string column;
  bool descending = false;
};

/// It says which rows a grid scrolls through, and in what order.
struct RowList {
  /// It is data, whose added columns come first, or a step whose main output is a table.
  NodeId table{};
  std::string condition;
  bool onlySelected = false;
  std::optional<Key> order;
};

struct Cell {
  /// It has every digit, and is cut only if it is very long.
  std::string text;
  /// It is NaN for a missing value.
  double value = 0;
};

/// It has the few rows of a table that are on the screen.
struct RowPage {
  std::vector<ColumnInfo> columns;
  /// It has a list of cells for each row.
  std::vector<std::vector<Cell>> cells;
  Index first = 0;
  /// It counts all the rows that can be scrolled to.
  Index total = 0;
  /// It says where each row is in the table, if the rows are sorted or only some.
  std::vector<Index> places;
  /// It has a flag for each row, if there is a selection.
  std::vector<std::uint8_t> selected;
  /// It is false if the engine no longer has the order that was asked for.
  bool isSorted = false;

  [[nodiscard]] Index placeOf(int row) const { return places.empty() ? first + row : places[row]; }
};

struct RowsQuery {
  static constexpr Lane lane = Lane::views;
  using Answer = RowPage;

  RowList list;
  Index first = 0;
  Index count = 0;
};

/// Finds where the selected row is in the list, if exactly one is selected.
struct FindRowQuery {
  static constexpr Lane lane = Lane::views;
  using Answer = std::optional<Index>;

  RowList list;
};

struct ChosenRowsQuery {
  static constexpr Lane lane = Lane::views;
  using Answer = std::string;

  enum class Form : std::uint8_t {
    cells,         ///< Tab-separated text for a spreadsheet
    guardedCells,  ///< The same, with text kept from running as a formula
    labels,        ///< The condition that selects these objects
    keys           ///< The condition that selects the rows with these rows' keys
  };

  RowList list;
  /// Each has the first place in the list, and the one after the last.
  std::vector<std::array<Index, 2>> ranges;
  Form form = Form::cells;
  /// Each key has its column in the list, and the expression that stands for it in the condition.
  std::vector<std::array<std::string, 2>> keys;
};

}  // namespace warplens::model
