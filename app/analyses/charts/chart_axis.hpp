// From a key to the places along one direction of a chart.

#pragma once

#include "app/analyses/support/grouping.hpp"

namespace warplens::analyses {

enum class PlaceOrder : std::uint8_t { automatic, key, highest, lowest };

struct AxisRequest {
  expression::Item key;
  std::string parameter;
  /// Numbers with fractions, and bare times, are put in at most about this many bins.
  Index bins = 0;
  /// Whole numbers are a scale too, however many there are, and never a list of ids.
  bool isScale = false;
  /// Of categories, only this many are kept; of a scale, all unless `cutsScale`.
  Index top = 0;
  bool cutsScale = false;
  PlaceOrder order = PlaceOrder::automatic;
  /// The categories are ranked by this, which by default is their number of rows.
  Measure ranking;
  bool keepsMissing = true;
};

/// It says where a place lies beside the bulk of the keys, which is all that the picture spans.
enum class PlaceSide : std::uint8_t { within, below, above };

struct PlacedRows {
  model::ChartAxis axis;
  std::vector<PlaceSide> sides;
  /// It has the key of each place, on every rank.
  Column keys;
  /// It has each row's place, which is missing for a row that has none.
  Array places;
  /// It says which groups are left out, if any are.
  std::string remark;
};

/// Throws ParameterError if there are more places than a chart can show.
PlacedRows placeRows(const Executor& executor, const Table& table, const AxisRequest& request);

}  // namespace warplens::analyses
