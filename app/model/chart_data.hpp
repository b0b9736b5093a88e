// What a chart of groups draws: bars, lines, boxes or a matrix.

#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "app/model/column_info.hpp"

namespace warplens::model {

enum class ChartForm : std::uint8_t { bars, line, boxes, heatMap, correlations };

/// It has the groups along one direction of a chart.
struct ChartAxis {
  struct Place {
    std::string label;
    /// It is the key as an expression writes it, and is empty for a missing one.
    std::string literal;
    /// Of a bin, this is the upper edge, and `literal` is the lower.
    std::string end;
    /// It is the key on the column's scale.
    double position = 0;
    /// It is the number of its colour, where it has one of its own.
    std::optional<int> color;
    /// It stands for all the keys that no other place has.
    bool isRest = false;
  };

  /// Its name is the axis's title.
  ColumnInfo column;
  /// It is the expression that gives each row's key.
  std::string subject;
  std::vector<Place> places;
  /// The places ascend, and no key between them is left out.
  bool isAscending = false;
  /// The places are periods or bins of about one width, so a gap between two is a stretch with no rows.
  bool isRegular = false;
};

struct ChartCell {
  /// It is the measure, or a box's median, and is NaN if there is none.
  double value = notANumber;
  /// It leaves out the rows that have no value to measure.
  Index rows = 0;
  /// A box has its 5th, 25th, 75th and 95th percentiles here.
  std::array<double, 4> box{};
};

struct ChartData {
  ChartForm form = ChartForm::bars;
  ChartAxis across;
  /// It has the series, or the rows of a matrix.
  std::optional<ChartAxis> split;
  /// It describes the cells' values, and its name is their title.
  ColumnInfo measure;
  /// The values of parts add up to that of the whole, as counts and sums do.
  bool isAdditive = false;
  /// The values are drawn on a logarithmic axis.
  bool isLogarithmic = false;
  /// It has all places across for each series in turn.
  std::vector<ChartCell> cells;
  /// They say what is left out.
  std::vector<std::string> remarks;

  [[nodiscard]] std::size_t seriesCount() const { return split ? split->places.size() : 1; }
};

}  // namespace warplens::model
