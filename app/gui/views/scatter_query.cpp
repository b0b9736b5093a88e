#include "app/gui/views/scatter_query.hpp"

#include <algorithm>
#include <numeric>

#include "app/gui/views/group_legend.hpp"
#include "app/gui/views/words.hpp"
#include "app/project/columns.hpp"
#include "base/format.hpp"
#include "compute/rows/gather.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::gui {
namespace {

using widgets::DensityImage;
using widgets::toQt;

/// Beyond this, markers hide one another and are slow to draw.
constexpr Index mostMarkers = 10'000;

Interval paddedRange(const Executor& executor, const Array& values, bool logarithmic) {
  constexpr double share = 0.04;
  const Summary summary = summarize(executor, values);
  if (logarithmic) {
    const bool anyAboveZero = summary.max > 0;
    if (!anyAboveZero) return {1, 10};
    const double least = leastPositive(executor, values);
    const double margin = least == summary.max ? 2 : std::pow(summary.max, share) / std::pow(least, share);
    return {least / margin, summary.max * margin};
  }
  if (summary.finite == 0) return {0, 1};
  const double margin = std::max({(summary.max - summary.min) * share, std::abs(summary.max) * 1e-12,
                                  summary.whole || summary.min == summary.max ? 0.5 : 0});
  return {summary.min - margin, summary.max + margin};
}

bool covers(const Executor& executor, Interval range, const Array& values) {
  const Summary summary = summarize(executor, values);
  return summary.infinite == 0 &&
         (summary.finite == 0 || (range.low <= summary.min && summary.max <= range.high));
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

/// Counts again if so few rows turn out to be in view that they need larger cells, yet too many for markers.
DensityGrid countVisibly(const Executor& executor, const ScatterData& data, const Viewport& pixels) {
  const auto cellsFor = [&](Index rows) { return withEvenCells(executor, data, withCellsFor(pixels, rows)); };
  DensityGrid grid = densityGrid(executor, data, cellsFor(data.x.size()));
  const Index inView = std::reduce(grid.counts.begin(), grid.counts.end());
  if (const Viewport larger = cellsFor(inView); inView > mostMarkers && larger.width < grid.viewport.width)
    grid = densityGrid(executor, data, larger);
  return grid;
}

bool colorsByGroup(const Executor& executor, const Column& column) {
  if (column.kind == ColumnKind::text || column.holdsClusters) return true;
  const Summary summary = summarize(executor, column.values);
  return summary.whole && summary.storedMax - summary.storedMin < project::mostCategories;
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

}  // namespace

void ScatterAnswerer::color(const Executor& executor, const ScatterQuery& query, ScatterData& data,
                            ScatterAnswer& answer) {
  if (!query.color) return;
  const Column& column = *query.color;
  widgets::ScatterPicture& picture = answer.picture;
  if (!colorsByGroup(executor, column)) {
    const Summary summary = summarize(executor, column.values);
    data.shades = column.values;
    picture.coloring.shades = {summary.min, summary.max};
    if (summary.finite == 0) return;
    answer.legend.push_back({toQt(formatValue(column, summary.max)), widgets::Coloring::ramp(),
                             shortened(column.name, 24) + "  " + toQt(formatValue(column, summary.min))});
    return;
  }

  Groups groups = groups_.get(column.values.id(), [&] { return project::shownGroups(executor, column); });
  groups.column = column;  // Its name may be a new one.
  picture.coloring.groups = static_cast<int>(groups.list.size());
  answer.legend = groupLegend(groups, true);
  answer.groups = data.groups = std::move(groups);
  data.layers = picture.coloring.layers();
  if (!column.holdsClusters || picture.x.isCategorical() || picture.y.isCategorical()) return;
  if (query.clusters) picture.centers = centersOn(*query.clusters, query.x, query.y);
  if (!picture.centers.empty()) return;
  const ArrayIds ids{data.x.id(), data.y.id(), column.values.id()};
  for (const auto& [x, y] : groupMeans_.get(ids, [&] { return groupMeans(executor, data); }))
    picture.centers.emplace_back(x, y);
}

Index ScatterAnswerer::draw(const Executor& executor, const ScatterData& data, ScatterAnswer& answer) {
  widgets::ScatterPicture& picture = answer.picture;
  Index inView = data.x.size();
  if (inView > mostMarkers && data.selection) {
    const DensityImage& whole = backdrop_.get({{data.x.id(), data.y.id()}, answer.viewport}, [&] {
      return DensityImage::faded(countVisibly(executor, {data.x, data.y}, answer.viewport));
    });
    inView = whole.rows();
    if (inView > mostMarkers) {
      picture.backdrop = whole.image;
      picture.density = {densityGrid(executor, data, whole.grid.viewport), picture.coloring};
    }
  } else if (inView > mostMarkers) {
    picture.density = {countVisibly(executor, data, answer.viewport), picture.coloring};
    inView = picture.density.rows();
  }

  if (inView <= mostMarkers) {
    picture.density = {};
    picture.markers = markers(executor, data, answer.viewport);
    return std::ssize(picture.markers);
  }
  answer.legend.push_back(data.shades ? widgets::Legend::Entry{.text = QObject::tr("The mean in each cell")}
                                      : picture.density.legend());
  return inView;
}

ScatterAnswer ScatterAnswerer::answer(const Executor& executor, const ScatterQuery& query) {
  const Viewport& asked = query.viewport;
  ScatterAnswer answer{
      .picture = {.x = widgets::Axis::of(query.x, asked.logX), .y = widgets::Axis::of(query.y, asked.logY)},
      .viewport = asked};
  if (query.fit) {
    answer.viewport.x = paddedRange(executor, query.x.values, asked.logX);
    answer.viewport.y = paddedRange(executor, query.y.values, asked.logY);
  }
  ScatterData data{.x = query.x.values, .y = query.y.values, .selection = query.selection};
  color(executor, query, data, answer);
  if (const Index unseen = data.x.size() - draw(executor, data, answer); unseen > 0) {
    const bool allInView =
        covers(executor, answer.viewport.x, data.x) && covers(executor, answer.viewport.y, data.y);
    QString why = QObject::tr("%1 out of view or missing");
    if (asked.logX || asked.logY) why = QObject::tr("%1 out of view, missing or not above zero");
    if (allInView) why = QObject::tr("%1 with a missing value");
    answer.legend.push_back({.text = why.arg(toQt(formatCount(unseen, "row")))});
  }
  return answer;
}

std::optional<HoveredRow> describeNearestRow(const Executor& executor, const Table& table,
                                             const ScatterQuery& query, const Viewport& around) {
  const std::optional<Index> row = nearestRow(executor, {query.x.values, query.y.values}, around);
  if (!row) return std::nullopt;
  constexpr std::size_t mostColumns = 10;
  Table told{{query.x}};
  const auto add = [&](const Column& column) {
    if (told.columns.size() < mostColumns && told.find(column.name) == nullptr) told.append(column);
  };
  add(query.y);
  const std::size_t y = told.columns.size() - 1;
  if (query.color) add(*query.color);
  std::ranges::for_each(table.columns, add);
  told = fetchRows(executor, told, *row, 1);

  QStringList lines{QObject::tr("Row %1").arg(toQt(formatCount(*row + 1)))};
  const project::TextGrid cells = project::readableGrid(told);
  for (std::size_t i = 0; i < told.columns.size(); ++i)
    lines << shortened(cells[0][i], 32) + ": " + shortened(cells[1][i], 48);
  return HoveredRow{{told.columns[0].values.view().value(0), told.columns[y].values.view().value(0)},
                    lines.join('\n')};
}

}  // namespace warplens::gui
