#include "app/gui/views/scatter_query.hpp"

#include <algorithm>
#include <numeric>

#include "compute/core/format.hpp"
#include "compute/summary/summary.hpp"
#include "widgets/chrome/colors.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {
namespace {

using widgets::Legend;
using widgets::toQt;

/// Beyond this, markers hide one another and are slow to draw.
constexpr Index mostMarkers = 10'000;

Interval paddedRange(const Summary& summary) {
  if (summary.finite == 0) return {0, 1};
  const double margin = std::max({(summary.max - summary.min) * 0.04, std::abs(summary.max) * 1e-12,
                                  summary.whole || summary.min == summary.max ? 0.5 : 0});
  return {summary.min - margin, summary.max + margin};
}

/// With few rows, larger cells show a density where single pixels would show dust.
Viewport withCellsFor(Viewport viewport, Index rows) {
  const double pixelsPerRow =
      static_cast<double>(viewport.width) * viewport.height / static_cast<double>(std::max<Index>(rows, 1));
  const double cell = std::clamp(std::round(std::sqrt(3 * pixelsPerRow)), 1.0, 4.0);
  viewport.width = std::max(1, static_cast<int>(viewport.width / cell));
  viewport.height = std::max(1, static_cast<int>(viewport.height / cell));
  return viewport;
}

/// Counts again if so few rows turn out to be in view that they need larger cells.
DensityGrid countVisibly(const Executor& executor, const ScatterData& data, const Viewport& pixels) {
  const auto cellsFor = [&](Index rows) { return withEvenCells(executor, data, withCellsFor(pixels, rows)); };
  DensityGrid grid = densityGrid(executor, data, cellsFor(data.x.size()));
  const Viewport larger = cellsFor(std::reduce(grid.counts.begin(), grid.counts.end()));
  if (larger.width < grid.viewport.width) grid = densityGrid(executor, data, larger);
  return grid;
}

/// None unless both columns were clustered.
std::vector<QPointF> centersOn(const project::ClusterPicture& clusters, const Column& x, const Column& y) {
  const auto across = std::ranges::find(clusters.columns, x.name) - clusters.columns.begin();
  const auto up = std::ranges::find(clusters.columns, y.name) - clusters.columns.begin();
  std::vector<QPointF> centers;
  if (std::max(across, up) == std::ssize(clusters.columns)) return centers;
  for (const std::vector<double>& center : clusters.clustering.centers)
    centers.emplace_back(center[across], center[up]);
  return centers;
}

void listClusters(const Clustering& clustering, std::vector<Legend::Entry>& legend) {
  const std::vector<Index>& sizes = clustering.sizes;
  for (int cluster = 0; cluster < std::min<Index>(std::ssize(sizes), widgets::clusterColorCount); ++cluster) {
    legend.push_back({QObject::tr("%1: %2").arg(cluster).arg(toQt(formatCount(sizes[cluster], "row"))),
                      {widgets::clusterColor(cluster)}});
  }
  if (std::ssize(sizes) > widgets::clusterColorCount) {
    legend.push_back({.text = QObject::tr("The other %1 repeat these colours")
                                  .arg(sizes.size() - widgets::clusterColorCount)});
  }
  if (clustering.labels.hasValidBits()) {
    legend.push_back({QObject::tr("No cluster"), {widgets::groupColor(widgets::clusterColorCount)}});
  }
}

}  // namespace

ScatterAnswer answerScatter(const Executor& executor, const ScatterQuery& query) {
  ScatterAnswer answer{.picture = {.x = widgets::Axis::of(query.x),
                                   .y = widgets::Axis::of(query.y),
                                   .clustered = query.clusters.has_value()},
                       .viewport = query.viewport};
  if (query.fit) {
    answer.viewport.x = paddedRange(summarize(executor, query.x.values));
    answer.viewport.y = paddedRange(summarize(executor, query.y.values));
  }
  ScatterData data{.x = query.x.values, .y = query.y.values};
  if (query.clusters) {
    data.labels = query.clusters->clustering.labels;
    data.groups = widgets::clusterColorCount;
    answer.picture.centers = centersOn(*query.clusters, query.x, query.y);
    listClusters(query.clusters->clustering, answer.legend);
  }

  const Index rows = data.x.size();
  if (rows <= mostMarkers) {
    answer.picture.markers = markers(executor, data);
  } else {
    answer.picture.density = widgets::DensityImage(countVisibly(executor, data, answer.viewport));
    answer.legend.push_back(answer.picture.density.legend());
  }
  const std::vector<Index>& counts = answer.picture.density.grid.counts;
  const Index drawn = std::ssize(answer.picture.markers) + std::reduce(counts.begin(), counts.end());
  if (drawn < rows) {
    const QString why =
        counts.empty() ? QObject::tr("%1 with a missing value") : QObject::tr("%1 out of view or missing");
    answer.legend.push_back({.text = why.arg(toQt(formatCount(rows - drawn, "row")))});
  }
  return answer;
}

}  // namespace warplens::gui
