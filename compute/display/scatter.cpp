#include "compute/display/scatter.hpp"

#include <utility>

#include "base/error.hpp"
#include "compute/backend/counting.hpp"
#include "compute/backend/primitives.hpp"
#include "compute/display/rules.hpp"
#include "compute/display/sparse_sum.hpp"
#include "compute/summary/spread.hpp"
#include "compute/summary/summary.hpp"

namespace warplens {
namespace {

/// Keeps the edges of a viewport's cells on the device.
class Grid {
 public:
  Grid(const Executor& executor, const ScatterData& data, const Viewport& viewport)
      : columns_(executor, viewport.x, viewport.width, Closed::left, viewport.logX),
        lines_(executor, viewport.y, viewport.height, Closed::left, viewport.logY),
        cells_{{data.x.view(), columns_.binning(data.x.rescale())},
               {data.y.view(), lines_.binning(data.y.rescale())}} {}

  [[nodiscard]] const display::Cells& cells() const { return cells_; }

 private:
  EvenBins columns_;
  EvenBins lines_;
  display::Cells cells_;
};

GroupsView groupsOf(const ScatterData& data) {
  return data.groups ? data.groups->view() : GroupsView{};
}

display::FixedPoint fixedPointOf(const Executor& executor, const Array& values) {
  const Summary summary = summarize(executor, values);
  const int bits = summandBits(summary.finite);
  return {values.view(), summary.min, std::ldexp(scaleToUnit(summary.max - summary.min), bits)};
}

void evenOut(const Summary& summary, double step, Interval& range, int& cells) {
  const double magnitude = std::max({-range.low, range.high, std::abs(summary.min)});
  if (!summary.whole || summary.finite == 0 || magnitude > step * 0x1p50) return;
  const double width = std::ceil(range.width() / cells / step) * step;
  const double anchor = summary.min - step / 2;  // Fixed, so that the cells do not flicker during a pan.
  range.low = anchor + std::floor((range.low - anchor) / width) * width;
  cells = std::max(1, static_cast<int>(std::ceil(range.width() / width)));
  range.high = range.low + cells * width;
}

void averageShades(const Executor& executor, display::SumShades rule, const Buffer<Index>& totals,
                   DensityGrid& grid) {
  auto sums = executor.filled<Index>(Index{3} * rule.cells.count());
  rule.sums = sums.data();
  inChunksIfSpilled(executor, rule.shades.values.size, rule,
                    [](const Executor& lane, Index rows, const display::SumShades& narrowed) {
                      forEach(lane, batchesOf(rows), narrowed, batchSize);
                    });
  sums = display::sumSparseCounts(executor, sums);
  rule.sums = sums.data();
  const auto means = executor.allocate<double>(totals.size());
  forEach(executor, totals.size(), display::AverageShades{rule, totals.data(), means.data()});
  grid.means = executor.download(means);
}

void countLayers(const Executor& executor, const ScatterData& data, const display::Cells& cells,
                 const Buffer<Index>& totals, DensityGrid& grid) {
  const int layers = data.groups ? data.layers : 0;
  const display::PlaceInLayers rule{cells, RowFilter::of(data.selection), groupsOf(data), layers};
  const Buffer<Index> counts = display::sumSparseCounts(
      executor, countPlaces(executor.alone(), data.x.size(), cells.count() * (layers + 1), rule));
  const auto largest = executor.allocate<std::uint8_t>(totals.size());
  forEach(executor, totals.size(),
          display::FlattenLayers{cells, counts.data(), layers + 1, totals.data(), largest.data()});
  if (data.groups) grid.layers = executor.download(largest);
}

/// Gives the counts of the grid's cells, and fills in its layers or means.
Buffer<Index> countCells(const Executor& executor, const ScatterData& data, DensityGrid& grid) {
  const Viewport& viewport = grid.viewport;
  const auto padded = [](Index cells) { return cells + display::Cells::tileSide; };
  if (!std::in_range<int>(padded(viewport.width) * padded(viewport.height) * (data.layers + 3)))
    throw Error("the plot has too many pixels");
  const Grid edges(executor, data, viewport);
  auto totals = executor.allocate<Index>(Index{viewport.width} * viewport.height);
  if (data.shades) {
    averageShades(executor,
                  {edges.cells(), RowFilter::of(data.selection), fixedPointOf(executor, *data.shades)},
                  totals, grid);
  } else {
    countLayers(executor, data, edges.cells(), totals, grid);
  }
  return totals;
}

}  // namespace

Viewport withEvenCells(const Executor& executor, const ScatterData& data, Viewport viewport) {
  if (!viewport.logX)
    evenOut(summarize(executor, data.x), std::abs(data.x.rescale().slope), viewport.x, viewport.width);
  if (!viewport.logY)
    evenOut(summarize(executor, data.y), std::abs(data.y.rescale().slope), viewport.y, viewport.height);
  return viewport;
}

DensityGrid densityGrid(const Executor& executor, const ScatterData& data, const Viewport& viewport) {
  DensityGrid grid{.viewport = viewport};
  grid.counts = executor.download(countCells(executor, data, grid));
  return grid;
}

DensityLevels densityLevels(const Executor& executor, const ScatterData& data, const Viewport& viewport) {
  DensityGrid grid{.viewport = viewport};
  const Buffer<Index> counts = countCells(executor, data, grid);
  const auto [rows, peak] = reduce(executor.alone(), counts.size(), display::TotalCounts{counts.data()});
  const auto levels = executor.allocate<std::uint8_t>(counts.size());
  const float doublings = std::log2(static_cast<float>(std::max<Index>(peak, 2)));
  forEach(executor, counts.size(), display::LevelCounts{counts.data(), 254 / doublings, levels.data()});
  return {viewport, executor.download(levels), rows, peak, std::move(grid.layers), std::move(grid.means)};
}

std::vector<Marker> markers(const Executor& executor, const ScatterData& data, const Viewport& viewport) {
  const Grid edges(executor, data, viewport);
  const auto inView = executor.allocate<std::uint8_t>(data.x.size());
  forEach(executor, batchesOf(inView.size()), display::MarkInView{edges.cells(), inView.data()}, batchSize);
  const Buffer<Index> rows = positionsOfOnes(executor, inView);
  const auto found = executor.allocate<Marker>(rows.size());
  forEach(executor, rows.size(),
          display::MakeMarkers{rows.data(), data.x.view(), data.y.view(), groupsOf(data),
                               data.shades ? data.shades->view() : ArrayView{}, RowFilter::of(data.selection),
                               found.data()});
  return executor.shards().concatenated(executor.download(found));
}

std::optional<Index> nearestRow(const Executor& executor, const ScatterData& data, const Viewport& around) {
  const Grid edges(executor, data, around);
  Least own = reduce(executor.alone(), batchesOf(data.x.size()), display::FindNearest{edges.cells()});
  own.place += executor.shards().partitionOf(data.x.size()).own().begin;
  const Least nearest = executor.shards().merged(own);
  return std::isinf(nearest.measure) ? std::nullopt : std::optional(nearest.place);
}

std::vector<std::pair<double, double>> groupMeans(const Executor& executor, const ScatterData& data) {
  const display::SumPositions rule{fixedPointOf(executor, data.x), fixedPointOf(executor, data.y),
                                   groupsOf(data)};
  const std::vector<Index> sums = tally(executor, data.x.size(), Index{3} * (rule.groups.count + 1), rule);
  std::vector<std::pair<double, double>> means(rule.groups.count);
  for (std::size_t group = 0; group < means.size(); ++group) {
    means[group] = {rule.x.mean(sums[3 * group + 1], sums[3 * group]),
                    rule.y.mean(sums[3 * group + 2], sums[3 * group])};
  }
  return means;
}

double leastPositive(const Executor& executor, const Array& values) {
  if (const double least = summarize(executor, values).min; least > 0) return least;
  return reduce(executor, values.size(), display::FindLeastPositive{values.view()}).least;
}

}  // namespace warplens
