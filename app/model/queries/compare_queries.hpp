// What the window asks in order to compare two sets of rows.

#pragma once

#include <string>
#include <vector>

#include "app/model/column_info.hpp"
#include "app/model/queries/lane.hpp"

namespace warplens::model {

/// It is a set of rows that can be compared: a kept selection, a cluster or a category.
struct RowSet {
  std::string label;
  std::string condition;
};

struct RowSetsQuery {
  static constexpr Lane lane = Lane::tables;
  using Answer = std::vector<RowSet>;
  NodeId table{};
};

struct ComparedColumn {
  ColumnInfo column;
  double separation = 0;
  /// These four are NaN for text.
  double meanA = 0;
  double meanB = 0;
  double effect = 0;
  double p = 0;
  /// These have each side's shares in a few bins, or for text in the categories and then the rest.
  std::vector<double> sharesA;
  std::vector<double> sharesB;
  std::vector<std::string> categories;
};

struct Comparison {
  Index rowsA = 0;
  Index rowsB = 0;
  /// The most telling comes first. Those that the conditions read are left out.
  std::vector<ComparedColumn> columns;
};

struct CompareQuery {
  static constexpr Lane lane = Lane::tables;
  using Answer = Comparison;
  NodeId table{};
  std::string a;
  /// It is empty for all other rows.
  std::string b;
};

}  // namespace warplens::model
