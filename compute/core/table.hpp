#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/kinds.hpp"
#include "compute/core/array.hpp"
#include "compute/core/dictionary.hpp"

namespace warplens {

struct Column {
  std::string name;
  Array values;
  ColumnKind kind = ColumnKind::number;
  std::shared_ptr<const Dictionary> dictionary;
  /// Timestamps are stored in UTC, and shown and taken apart in this zone. It is empty for wall-clock time.
  std::string timeZone;
  /// Its numbers are the labels of clusters, and so have those colours.
  bool holdsClusters = false;
  /// The user's names for those clusters, by label. It may be null, and a name may be empty.
  std::shared_ptr<const std::vector<std::string>> clusterNames;
  CalendarPart calendarPart = CalendarPart::none;
  /// It names the table that each row was appended from.
  bool holdsSources = false;
  /// An axis has this in place of the name, if it is set, and then the unit.
  std::string label;
  std::string unit;

  /// The public name of the type, such as "float32" or "text".
  [[nodiscard]] std::string_view typeName() const { return typeNameOf(kind, values.type()); }

  /// This column's name and meaning over other values.
  [[nodiscard]] Column withValues(Array other) const;
};

/// Columns of equal length, with distinct names, on one device. Each rank holds some consecutive rows,
/// perhaps none, of the same columns with the same types and dictionaries. `rows` counts only those.
struct Table {
  std::vector<Column> columns;
  /// It was read from an array whose rows are these columns, and is written back so.
  bool transposed = false;

  [[nodiscard]] Index rows() const { return columns.empty() ? 0 : columns.front().values.size(); }
  [[nodiscard]] const Column* find(std::string_view name) const;

  /// Adds a column at the end. A name in use gets a suffix: a second "x" becomes "x_2".
  void append(Column column);
};

std::string formatValue(const Column& column, double value);

/// Gives a cell of a column on the host, with every digit and no separators. It is empty if it is missing.
std::string formatCell(const Column& column, Index row);

/// The name of a column that has none: "c1" for the first.
inline std::string defaultColumnName(Index position) {
  return "c" + std::to_string(position + 1);
}

}  // namespace warplens
