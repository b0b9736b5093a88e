#include "compute/display/scatter.hpp"

#include "compute/backend/loops.hpp"
#include "compute/backend/transfer.hpp"
#include "compute/display/rules.hpp"
#include "compute/summary/summary.hpp"

namespace warplens {
namespace {

display::Grouping groupingOf(const std::optional<Array>& labels, int groups) {
  return labels ? display::Grouping{labels->view(), groups} : display::Grouping{};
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

}  // namespace

Viewport withEvenCells(const Executor& executor, const ScatterData& data, Viewport viewport) {
  evenOut(summarize(executor, data.x), std::abs(data.x.rescale().slope), viewport.x, viewport.width);
  evenOut(summarize(executor, data.y), std::abs(data.y.rescale().slope), viewport.y, viewport.height);
  return viewport;
}

DensityGrid densityGrid(const Executor& executor, const ScatterData& data, const Viewport& viewport) {
  const EvenBins columns(executor, viewport.x, viewport.width);
  const EvenBins lines(executor, viewport.y, viewport.height);
  const display::Grouping grouping = groupingOf(data.labels, data.groups);
  const Index cells = Index{viewport.width} * viewport.height;

  const auto layers = executor.filled<Index>(cells * grouping.count());
  forEach(executor, data.x.size(),
          display::CountIntoLayers{data.x.view(), data.y.view(), columns.binning(data.x.rescale()),
                                   lines.binning(data.y.rescale()), grouping, layers.data()});

  DensityGrid grid{.viewport = viewport};
  if (data.labels) {
    const auto largest = executor.allocate<std::uint8_t>(cells);
    forEach(executor, cells, display::FlattenLayers{layers.data(), cells, grouping.count(), largest.data()});
    grid.groups = executor.download(largest);
  }
  grid.counts = executor.download(layers.data(), cells);
  return grid;
}

std::vector<Marker> markers(const Executor& executor, const ScatterData& data) {
  const Array xs = toHost(executor, data.x);
  const Array ys = toHost(executor, data.y);
  const auto labels = data.labels ? std::optional(toHost(executor, *data.labels)) : std::nullopt;
  const display::Grouping grouping = groupingOf(labels, data.groups);

  std::vector<Marker> result;
  for (Index row = 0; row < xs.size(); ++row) {
    const Marker marker{xs.view().value(row), ys.view().value(row), grouping.of(row)};
    if (std::isfinite(marker.x) && std::isfinite(marker.y)) result.push_back(marker);
  }
  return result;
}

}  // namespace warplens
