// What the window asks in order to draw a table's plots.
#pragma once

#include "app/model/queries/lane.hpp"
#include "app/model/view_data.hpp"
#include "base/viewport.hpp"

namespace warplens::model {

struct LinkedHistogram {
  Key resultKey = 0;
  HistogramData whole;
  /// It is empty if there is no selection to show.
  SplitCounts selected;
  SplitSums selectedSums;
};

/// Counts the selected rows into the bins of a step.
struct HistogramQuery {
  static constexpr Lane lane = Lane::views;
  using Answer = LinkedHistogram;

  NodeId step{};
  std::string condition;
  /// The categories in this range are named; by default, all.
  std::optional<Interval> visible;
};

struct LinkedChart {
  Key resultKey = 0;
  /// They are laid out as the chart's own, and are empty if there is no selection to show.
  std::vector<ChartCell> selected;
};

/// Measures the selected rows in the groups of a step's chart.
struct ChartQuery {
  static constexpr Lane lane = Lane::tables;
  using Answer = LinkedChart;
  NodeId step{};
  std::string condition;
};

/// Its cells run along x, from the lowest y up.
struct Density {
  /// It stands in `shades` for a cell that has no finite value.
  static constexpr std::uint8_t noShade = 255;

  Viewport viewport;
  /// An empty cell has 0. The others go by the logarithm of their count, from 1 for one row to 255 for the
  /// peak.
  std::vector<std::uint8_t> levels;
  Index rows = 0;
  Index peak = 0;
  /// With groups, it has the layer with the most rows in each cell.
  std::vector<std::uint8_t> layers;
  /// With a column to average, it has each cell's mean as a level from 0 to 254.
  std::vector<std::uint8_t> shades;
};

/// It is the line of least squares, through the logarithms on a logarithmic axis.
struct Trend {
  double slope = 0;
  double intercept = 0;
  double r = 0;
  Index rows = 0;
};

/// It has markers if few rows are in view, and otherwise a density.
struct ScatterAnswer {
  ColumnInfo x;
  ColumnInfo y;
  std::optional<ColumnInfo> color;
  Viewport viewport;
  std::optional<GroupList> groups;
  /// These are the values at the two ends of the ramp, if the colour is a mean.
  std::optional<Interval> shades;
  std::vector<Marker> markers;
  /// With a selection, it has only the selected rows.
  std::optional<Density> density;
  /// With a selection, all rows lie under the density. They are sent unless the query had this key.
  std::optional<Key> backdropKey;
  std::optional<Density> backdrop;
  /// A cluster that has no place on these axes has NaN.
  std::vector<std::array<double, 2>> centers;
  Index unseenRows = 0;
  /// Then the unseen rows are those with a missing value.
  bool isAllInView = false;
  /// With `fit`, these count the rows below and above the range of x, and then of y.
  std::array<Index, 4> beyond{};
  /// It is of the selected rows, if there is a selection.
  std::optional<Trend> trend;
};

struct ScatterQuery {
  static constexpr Lane lane = Lane::views;
  using Answer = ScatterAnswer;

  NodeId table{};
  std::string x;
  std::string y;
  /// It is empty for none.
  std::string color;
  std::string condition;
  /// It is in device pixels. With `fit`, its ranges are ignored and those of the data are taken.
  Viewport viewport;
  bool fit = false;
  /// The window has this many colours for groups.
  int colors = 1;
  std::optional<Key> knownBackdrop;
  /// With `fit`, the ranges span all values, and not only their bulk.
  bool spansAll = false;
  bool fitsTrend = false;
};

struct NearestRow {
  Index row = 0;
  double x = 0;
  double y = 0;
  /// It has the first columns with their values, the plotted ones first.
  std::vector<std::array<std::string, 2>> cells;
  /// It counts the rows in the same cell of the density, or the selected ones if there is a selection.
  std::optional<Index> rowsInCell;
};

/// Finds the row nearest to the middle of the plot's viewport.
struct NearestRowQuery {
  static constexpr Lane lane = Lane::views;
  using Answer = std::optional<NearestRow>;

  ScatterQuery plot;
  /// It has the cells of the density, if the plot shows one.
  std::optional<Viewport> density;
};

}  // namespace warplens::model
