// How the window is to show an analysis.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/kinds.hpp"

namespace warplens::model {

/// These are the kinds of view that the window has. Each names the roles that it needs.
enum class ViewKind : std::uint8_t {
  histogram,    ///< A linked plot of HistogramData; it needs `column`, `range`, `bulk` and `logarithmic`
  chart,        ///< A linked plot of ChartData
  colors,       ///< The scatter plots take their colours from the first new column
  axes,         ///< The first scatter plot shows the first two new columns; any plot of them has the note
  pairs,        ///< A scatter plot of the two columns in PairData
  rows,         ///< A grid of the main output
  list,         ///< A grid of the result's details
  clusters,     ///< The means of ClusterData, with a button that projects them by `View::analysis`; it needs
                ///< `names`
  sweep,        ///< The curves of `View::analysis`, which is run with its `range`; a click sets `choice`
  convergence,  ///< The history of ClusterData
  iterations,   ///< Buttons that set `pause`; with a `limit`, they also take single steps of ClusterData
  matches,      ///< The scores and rows of MatchData; a double click sets `row`
  beforeAfter,  ///< The two histograms of BeforeAfterData
  overlay,      ///< The mask, labels or map of `View::output`, over the slices and in 3D
  thresholds,   ///< Handles for `low` and `high` on a volume's histogram; it also needs `dark`, and may have
                ///< `limit`
  fractions,    ///< The main mask's share of each slice
  crop,         ///< A box on the slices, which sets `cropX`, `cropY` and `cropZ`
  region,   ///< The solid of RegionData, which sets `center`, `radius` or the roles of a crop; or `strokes`
  strokes,  ///< A brush and scissors, which add to `strokes`; it needs `choice`, `effect`, `radius` and
            ///< `flat`
  ruler,    ///< A line on the slices, which sets `from` and `to`
  curve,    ///< The points of CurveData
  distribution,   ///< The Distribution of ObjectsData or MapData
  thresholdCurve  ///< The foreground and the count of objects at each threshold; a click sets those of
                  ///< `thresholds`
};

/// A view reads and sets parameters by the parts that they play in it, and so knows none by name.
enum class Role : std::uint8_t {
  column,
  range,
  bulk,
  logarithmic,
  names,
  choice,
  pause,
  limit,
  row,
  low,
  high,
  dark,
  cropX,
  cropY,
  cropZ,
  center,
  radius,
  strokes,
  effect,
  flat,
  from,
  to
};

struct View {
  ViewKind kind = ViewKind::list;
  /// A page of details has these two.
  std::string title;
  std::string note;
  /// A plot of fractions calls the mask by this name.
  std::string maskName = "Foreground";
  std::map<Role, std::string> fields;
  std::string output;
  std::string analysis;
  std::optional<DataKind> onlyFor;

  [[nodiscard]] const std::string& field(Role role) const { return fields.at(role); }
};

}  // namespace warplens::model
