// What the mouse selects, written as a condition. So a selection can be read, edited, and given to --where.
#pragma once

#include <span>
#include <string>

#include "app/model/view_data.hpp"

namespace warplens::model {

/// A place on a plot's axis, and what a pixel spans there. It is written with no more digits than that needs.
struct Position {
  double value = 0;
  double precision = 0;
};

/// The rows from one place to the other, both included.
std::string rangeCondition(const ColumnInfo& column, Position from, Position to);

/// The rows that a histogram counts in that bin.
std::string binCondition(const ColumnInfo& column, std::span<const double> edges, std::size_t bin,
                         Closed closed);

/// For the number of groups: the rows in none.
std::string groupCondition(const GroupList& groups, std::size_t group);

/// Gives a cell as an expression writes it. An empty one is missing, and stays empty.
std::string literalOf(ColumnKind kind, const std::string& cell);
/// Gives the rows where the subject is one of those literals, of which an empty one stands for missing.
std::string oneOfCondition(const std::string& subject, std::vector<std::string> literals);
/// Gives the rows of those places, which ascend.
std::string placesCondition(const ChartAxis& axis, const std::vector<std::size_t>& places);
/// Gives the rows below a place on a column's scale, or above it.
std::string beyondCondition(const ColumnInfo& column, double edge, bool above);

/// A table of objects has their labels in this column, in ascending order.
inline constexpr const char* labelColumn = "label";

/// Selects the rows of these objects.
std::string labelsCondition(std::vector<Index> labels);

/// One coordinate of each corner of a polygon.
struct PolygonAxis {
  ColumnInfo column;
  /// The sides are straight on this scale.
  bool logarithmic = false;
  std::vector<Position> corners;
};

std::string polygonCondition(const PolygonAxis& x, const PolygonAxis& y);

enum class Combine : std::uint8_t { replace, add, intersect, subtract };

/// With no `base`, adding starts from no row, and the others from every row.
std::string combine(const std::string& base, Combine how, const std::string& part);

}  // namespace warplens::model
