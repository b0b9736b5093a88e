#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "app/project/field.hpp"
#include "compute/core/dataset.hpp"
#include "compute/histogram/histogram.hpp"
#include "compute/kmeans/kmeans.hpp"

namespace warplens::project {

/// One headline number, ready to read.
struct Figure {
  std::string label;
  std::string text;
};

/// Rows of text, with a heading first.
using TextGrid = std::vector<std::vector<std::string>>;

struct HistogramPicture {
  /// What was counted. A volume's values stand as a column.
  Column column;
  Histogram histogram;
  bool cumulative = false;
};

struct ClusterPicture {
  std::vector<std::string> columns;
  Clustering clustering;
};

struct Result {
  /// The public fields that --json prints.
  Json report;
  std::vector<Figure> figures;
  /// The values that the run used for parameters that may be left to it.
  Json chosen = Json::object();
  /// The parameters that have no bearing on this data.
  std::vector<std::string> unused;
  /// What a readable summary adds below the figures. Made on request, since it can be long.
  std::function<TextGrid()> details;
  /// What --output and Export write; on the device.
  Dataset output;
  /// What a view draws, where the output is not enough. Its kind, and the output's, choose the view.
  std::variant<std::monostate, HistogramPicture, ClusterPicture> picture;
};

/// Offered an unfinished result now and then. Making one has a cost, so the receiver decides whether to.
using Preview = std::function<void(const std::function<Result()>& make)>;

/// "141,414 (1.5 %)"
std::string formatShare(Index part, Index whole);

}  // namespace warplens::project
