#pragma once

#include <map>

#include "app/model/node.hpp"
#include "base/kinds.hpp"

namespace warplens::model {

/// It identifies what the engine has computed, so equal keys mean equal data.
using Key = std::uint64_t;

/// It has the names of a text column's values by their codes. Of a great many, it has only as many as a plot
/// can show.
struct Categories {
  Index count = 0;
  /// Within the range that was asked for, every code that is a multiple of this is named.
  Index stride = 1;
  std::map<Index, std::string> names;

  [[nodiscard]] bool isComplete() const { return std::ssize(names) == count; }
};

/// It is what the window knows of a column, whose values stay in the engine.
struct ColumnInfo {
  std::string name;
  ColumnKind kind = ColumnKind::number;
  ScalarType type = ScalarType::float64;
  /// It turns a stored number into its value.
  double slope = 1;
  bool holdsPlainIntegers = false;
  bool holdsClusters = false;
  std::string timeZone;
  Key key = 0;
  /// The table's own columns have no maker.
  std::optional<NodeId> maker;
  /// Only the answers that are plotted have their names.
  Categories categories;
  CalendarPart calendarPart = CalendarPart::none;
  /// They are the user's names for its clusters, by label.
  std::vector<std::string> clusterNames;
  std::string label;
  std::string unit;

  /// Gives what an axis calls it, such as "equivalent diameter, µm".
  [[nodiscard]] std::string title() const {
    return (label.empty() ? name : label) + (unit.empty() ? "" : ", " + unit);
  }
  [[nodiscard]] std::string_view typeName() const { return typeNameOf(kind, type); }
  /// Gives the type as an analyst says it, such as "whole number".
  [[nodiscard]] std::string_view plainTypeName() const;
  /// Gives the name of a cluster, a month or a weekday. It is empty if the value has none.
  [[nodiscard]] std::string nameOfValue(double value) const;
};

struct TableInfo {
  Index rows = 0;
  std::vector<ColumnInfo> columns;

  /// Gives null if there is none.
  [[nodiscard]] const ColumnInfo* find(std::string_view name) const {
    const auto found = std::ranges::find(columns, name, &ColumnInfo::name);
    return found != columns.end() ? &*found : nullptr;
  }
};

}  // namespace warplens::model
