// The worker's part of drawing a scatter plot.
#pragma once

#include "app/project/result.hpp"
#include "widgets/plots/scatter_plot.hpp"

namespace warplens::gui {

struct ScatterQuery {
  Column x;
  Column y;
  std::optional<project::ClusterPicture> clusters;
  /// In device pixels. If `fit`, its ranges are ignored and those of the data are taken.
  Viewport viewport;
  bool fit = false;
};

struct ScatterAnswer {
  widgets::ScatterPicture picture;
  Viewport viewport;
  std::vector<widgets::Legend::Entry> legend;
};

ScatterAnswer answerScatter(const Executor& executor, const ScatterQuery& query);

}  // namespace warplens::gui
