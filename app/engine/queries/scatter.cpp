#include "compute/display/scatter.hpp"

#include "app/analyses/support/columns.hpp"
#include "app/analyses/support/describe.hpp"
#include "app/engine/queries/handlers.hpp"
#include "base/expression/syntax.hpp"
#include "compute/expression/evaluate.hpp"
#include "compute/histogram/histogram.hpp"
#include "compute/relate/correlate.hpp"
#include "compute/rows/gather.hpp"
#include "compute/shards/exchange.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::engine {
namespace {

/// Beyond this, markers hide one another and are slow to draw.
constexpr Index mostMarkers = 10'000;

Interval paddedRange(const Executor& executor, const Column& column, bool logarithmic, bool spansAll) {
  const Array& values = column.values;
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
  if (const std::optional<Interval> bulk =
          spansAll ? std::nullopt : analyses::rangeWithoutFarValues(executor, column)) {
    // An end that is cut is a round number, which the count of the rows beyond it names.
    const double room = bulk->width() * share;
    return {bulk->low - (bulk->low > summary.min ? 0 : room),
            bulk->high + (bulk->high < summary.max ? 0 : room)};
  }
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
DensityLevels countVisibly(const Executor& executor, const ScatterData& data, const Viewport& pixels) {
  const auto cellsFor = [&](Index rows) { return withEvenCells(executor, data, withCellsFor(pixels, rows)); };
  DensityLevels grid = densityLevels(executor, data, cellsFor(totalSize(executor, data.x)));
  if (const Viewport larger = cellsFor(grid.rows);
      grid.rows > mostMarkers && larger.width < grid.viewport.width)
    grid = densityLevels(executor, data, larger);
  return grid;
}

/// Gives the range of the colours: that of the shades in view, without the few farthest of a great many.
Interval bulkOfShades(const auto& shades) {
  constexpr std::size_t mostSampled = 4000;
  std::vector<double> finite;
  std::ranges::copy_if(shades, std::back_inserter(finite), [](double shade) { return std::isfinite(shade); });
  std::vector<double> sample;
  for (std::size_t i = 0; i < finite.size(); i += finite.size() / mostSampled + 1)
    sample.push_back(finite[i]);
  if (sample.empty()) return {notANumber, notANumber};
  std::ranges::sort(sample);
  const std::size_t spared = sample.size() < 500 ? 0 : sample.size() / 50;
  const Interval bulk{sample[spared], sample[sample.size() - 1 - spared]};
  return bulk.width() > 0 ? bulk : Interval{sample.front(), sample.back()};
}

bool colorsByGroup(const Executor& executor, const Column& column) {
  if (column.kind == ColumnKind::text || column.holdsClusters) return true;
  const Summary summary = summarize(executor, column.values);
  return summary.whole && summary.storedMax - summary.storedMin < analyses::mostCategories;
}

model::Density packDensity(DensityLevels grid, const std::optional<Interval>& shades) {
  model::Density density{grid.viewport, std::move(grid.levels), grid.rows, grid.peak, std::move(grid.layers)};
  const Interval range = shades.value_or(Interval{});
  density.shades.resize(grid.means.size());
  std::ranges::transform(grid.means, density.shades.begin(), [&](double mean) {
    const double level = range.width() > 0 ? (mean - range.low) / range.width() : 0.5;
    return std::isfinite(mean) ? static_cast<std::uint8_t>(
                                     std::lround(std::clamp(level, 0.0, 1.0) * (model::Density::noShade - 1)))
                               : model::Density::noShade;
  });
  return density;
}

/// A drawing answers one query. The memo keeps what a pan or a moving brush would repeat.
class ScatterDrawing {
 public:
  ScatterDrawing(const QueryContext& context, const model::ScatterQuery& query)
      : executor_(&context.executor),
        snapshot_(&context.snapshot),
        query_(&query),
        table_(&context.snapshot.table(query.table)),
        x_(columnOf(*table_, query.x)),
        y_(columnOf(*table_, query.y)),
        data_{.x = x_.column.values, .y = y_.column.values},
        answer_{.x = x_.info, .y = y_.info, .viewport = query.viewport} {}

  model::ScatterAnswer draw() {
    Viewport& viewport = answer_.viewport;
    if (query_->fit) {
      viewport.x = paddedRange(*executor_, x_.column, viewport.logX, query_->spansAll);
      viewport.y = paddedRange(*executor_, y_.column, viewport.logY, query_->spansAll);
      countBeyond();
    }
    answer_.x.categories = analyses::categoriesOf(x_.column, viewport.x);
    answer_.y.categories = analyses::categoriesOf(y_.column, viewport.y);
    if (!query_->color.empty()) color(columnOf(*table_, query_->color));
    if (const auto selected = shownSelection(*executor_, *snapshot_, query_->table, query_->condition))
      data_.selection = selected->selection;

    const Index rows = totalSize(*executor_, data_.x);
    answer_.unseenRows = rows - countRowsInView(rows);
    answer_.isAllInView = answer_.unseenRows > 0 && covers(*executor_, viewport.x, data_.x) &&
                          covers(*executor_, viewport.y, data_.y);
    if (answer_.shades && !answer_.density)
      answer_.shades = bulkOfShades(answer_.markers | std::views::transform(&Marker::shade));
    if (query_->fitsTrend) fitTrend();
    return std::move(answer_);
  }

 private:
  [[nodiscard]] Memo& memoOf(const NamedColumn& one) const {
    return snapshot_->memo(one.info.maker.value_or(query_->table));
  }
  [[nodiscard]] std::string axesName() const { return query_->x + '\n' + query_->y; }

  void countBeyond() {
    for (int side = 0; const auto& [values, range] :
                       {std::pair{data_.x, answer_.viewport.x}, {data_.y, answer_.viewport.y}}) {
      const Summary summary = summarize(*executor_, values);
      if (summary.min < range.low || summary.max > range.high) {
        const Histogram counted = histogram(*executor_, values, {.bins = 1, .range = range});
        answer_.beyond.at(side) = counted.below;
        answer_.beyond.at(side + 1) = counted.above;
      }
      side += 2;
    }
  }

  [[nodiscard]] Array logarithmsOf(const NamedColumn& one, const std::string& axis) const {
    return *memoOf(one).get(*executor_, "logarithms on " + axis, one.info.key, [&] {
      Array logarithms =
          derive(*executor_, {{{"x", one.column.values}}}, {"if(x > 0, log10(x), na())"}).values;
      executor_->finish();
      return logarithms;
    });
  }

  void fitTrend() {
    const std::string& condition = data_.selection ? query_->condition : "";
    const Viewport& view = answer_.viewport;
    const Key key = keyOf(x_.info.key, y_.info.key, table_->keyOfColumns(expression::namesIn(condition)),
                          condition, view.logX, view.logY);
    const auto fit = [&] {
      return fitLine(*executor_, view.logX ? logarithmsOf(x_, "x") : data_.x,
                     view.logY ? logarithmsOf(y_, "y") : data_.y, RowFilter::of(data_.selection));
    };
    const FittedLine line =
        *snapshot_->memo(query_->table).get(*executor_, "trend of " + axesName(), key, fit);
    answer_.trend = {line.slope, line.intercept, line.r, line.rows};
  }

  model::Density packShaded(DensityLevels grid) {
    if (answer_.shades) answer_.shades = bulkOfShades(grid.means);
    return packDensity(std::move(grid), answer_.shades);
  }

  void color(const NamedColumn& one) {
    const Column& column = one.column;
    answer_.color = one.info;
    if (!colorsByGroup(*executor_, column)) {
      data_.shades = column.values;
      answer_.shades.emplace();
      return;
    }
    Groups groups = *memoOf(one).get(*executor_, "groups of " + column.name, one.info.key,
                                     [&] { return analyses::shownGroups(*executor_, column); });
    answer_.groups = analyses::describeGroups(groups);
    data_.layers = std::min(static_cast<int>(groups.list.size()), query_->colors);
    data_.groups = std::move(groups);
    const auto isCategorical = [](const Column& axis) {
      return axis.kind == ColumnKind::text || axis.kind == ColumnKind::boolean;
    };
    if (column.holdsClusters && !isCategorical(x_.column) && !isCategorical(y_.column)) placeCenters(one);
  }

  /// Marks the fitted centres if both columns were clustered, and otherwise each cluster's means. Clusters of
  /// arbitrary shape get no mark, since the mean of a ring is not in it.
  void placeCenters(const NamedColumn& clusters) {
    const std::optional<model::NodeId> maker = clusters.info.maker;
    if (const auto* found =
            maker ? std::get_if<model::ClusterData>(&snapshot_->result(*maker).info->view) : nullptr) {
      if (found->features.front().centers.empty()) return;
      const auto nameOf = [](const model::ClusterData::Feature& feature) { return feature.column.name; };
      const auto across = std::ranges::find(found->features, query_->x, nameOf);
      const auto up = std::ranges::find(found->features, query_->y, nameOf);
      for (std::size_t i = 0; std::max(across, up) != found->features.end() && i < found->sizes.size(); ++i)
        answer_.centers.push_back({across->centers[i], up->centers[i]});
    }
    if (!answer_.centers.empty()) return;
    // On a logarithmic axis, the middle of the points is the mean of their logarithms.
    const Viewport& view = answer_.viewport;
    ScatterData scaled = data_;
    if (view.logX) scaled.x = logarithmsOf(x_, "x");
    if (view.logY) scaled.y = logarithmsOf(y_, "y");
    const auto means =
        memoOf(clusters).get(*executor_, "means on " + axesName(),
                             keyOf(x_.info.key, y_.info.key, clusters.info.key, view.logX, view.logY),
                             [&] { return groupMeans(*executor_, scaled); });
    for (const auto& [x, y] : *means)
      answer_.centers.push_back({view.logX ? std::pow(10.0, x) : x, view.logY ? std::pow(10.0, y) : y});
  }

  /// Draws the selected rows over all, unless those are few. Gives how many of all are in view.
  Index drawOverBackdrop() {
    const Viewport& view = answer_.viewport;
    const Key key = keyOf(x_.info.key, y_.info.key, view.x.low, view.x.high, view.y.low, view.y.high,
                          view.width, view.height, view.logX, view.logY);
    constexpr std::size_t mostPlots = 8;
    const auto whole =
        snapshot_->memo(query_->table)
            .get(
                *executor_, "backdrops", key,
                [&] { return packDensity(countVisibly(*executor_, {data_.x, data_.y}, view), {}); },
                mostPlots);
    if (whole->rows <= mostMarkers) return whole->rows;
    answer_.backdropKey = key;
    if (query_->knownBackdrop != key) answer_.backdrop = *whole;
    answer_.density = packShaded(densityLevels(*executor_, data_, whole->viewport));
    return whole->rows;
  }

  Index countRowsInView(Index rows) {
    Index inView = rows;
    if (inView > mostMarkers && data_.selection) {
      inView = drawOverBackdrop();
    } else if (inView > mostMarkers) {
      inView = answer_.density.emplace(packShaded(countVisibly(*executor_, data_, answer_.viewport))).rows;
    }
    if (inView > mostMarkers) return inView;
    answer_.density.reset();
    answer_.markers = markers(*executor_, data_, answer_.viewport);
    return std::ssize(answer_.markers);
  }

  const Executor* executor_;
  const Snapshot* snapshot_;
  const model::ScatterQuery* query_;
  const JoinedTable* table_;
  NamedColumn x_;
  NamedColumn y_;
  ScatterData data_;
  model::ScatterAnswer answer_;
};

}  // namespace

model::ScatterQuery::Answer answer(const QueryContext& context, const model::ScatterQuery& query) {
  return ScatterDrawing(context, query).draw();
}

}  // namespace warplens::engine
