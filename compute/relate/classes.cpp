#include <numeric>
#include <ranges>

#include "compute/backend/counting.hpp"
#include "compute/relate/compare.hpp"
#include "compute/relate/compare_rules.hpp"
#include "compute/summary/bulk.hpp"
#include "compute/summary/sample.hpp"
#include "compute/summary/summary.hpp"

namespace warplens {
namespace {

using relating::Classes;

/// Gives the edges between the picture's bins. Whole numbers get bins that each span equally many of them, as
/// any others would draw a comb.
std::vector<double> innerEdges(const Executor& executor, const Array& values) {
  Interval range = bulkRange(executor, values);
  double bins = range.width() > 0 ? 24 : 1;
  if (const double step = std::abs(values.rescale().slope);
      summarize(executor, values).whole && range.width() < step * 0x1p40) {
    const double possible = std::round(range.width() / step) + 1;
    const double width = std::ceil(possible / 24);
    bins = std::ceil(possible / width);
    range.low -= step / 2;
    range.high = range.low + bins * width * step;
  }
  std::vector<double> edges;
  for (int edge = 1; edge < bins; ++edge) edges.push_back(std::lerp(range.low, range.high, edge / bins));
  return edges;
}

/// Cuts after every half of a percent of a sample, which is finer than the column's own percentiles.
std::vector<double> quantileCuts(const Executor& executor, const Array& values) {
  constexpr Index steps = 200;
  const std::vector<double> sample = sampleFinite(executor, values, 16'384);
  std::vector<double> cuts;
  double previous = notANumber;
  for (Index step = 0; step <= steps && !sample.empty(); ++step) {
    const double quantile = sample[step * (std::ssize(sample) - 1) / steps];
    // A value that fills more than a step is cut off on both sides.
    cuts.push_back(quantile == previous ? quantile : std::nextafter(quantile, infinity));
    previous = quantile;
  }
  return cuts;
}

void classifyNumbers(const Executor& executor, const Array& values, std::uint8_t* ofRow, Classes& classes) {
  const std::vector<double> edges = innerEdges(executor, values);
  std::vector<double> cuts = quantileCuts(executor, values);
  cuts.insert(cuts.end(), edges.begin(), edges.end());
  std::ranges::sort(cuts);
  cuts.erase(std::ranges::unique(cuts).begin(), cuts.end());
  classes.bins = static_cast<int>(edges.size()) + 1;
  classes.binOf = {0};
  for (const double cut : cuts)
    classes.binOf.push_back(static_cast<int>(std::ranges::upper_bound(edges, cut) - edges.begin()));

  cuts.resize(Classes::most, notANumber);
  const Buffer<double> onDevice = executor.upload(cuts);
  const Index batches = batchesOf(values.size());
  forEach(executor, batches, relating::ClassifyNumbers{values.view(), onDevice.data(), ofRow}, batchSize);

  const Summary summary = summarize(executor, values);
  classes.frame = relating::Frame::near(summary.mean, {summary.min, summary.max});
  classes.sums = reduce(executor, batches, relating::SumPowers{values.view(), {}, classes.frame});
}

void classifyText(const Executor& executor, const Column& column, std::uint8_t* ofRow, Classes& classes) {
  const Index entries = std::ssize(*column.dictionary);
  const std::vector<Index> counts = countCodes(executor, column.values, 0, entries + 1);
  std::vector<Index> commonest(
      std::min<Index>(10, entries - std::count(counts.begin(), counts.end() - 1, 0)));
  std::ranges::partial_sort_copy(std::views::iota(Index{0}, entries), commonest, [&](Index a, Index b) {
    return std::pair(-counts[a], a) < std::pair(-counts[b], b);
  });
  std::vector ofCode(entries, static_cast<std::uint8_t>(commonest.size()));
  for (const Index code : commonest) {
    ofCode[code] = static_cast<std::uint8_t>(classes.categories.size());
    classes.categories.emplace_back((*column.dictionary)[code]);
  }
  classes.bins = static_cast<int>(commonest.size()) + 1;
  classes.binOf.resize(classes.bins);
  std::iota(classes.binOf.begin(), classes.binOf.end(), 0);
  const Buffer<std::uint8_t> onDevice = executor.upload(ofCode);
  forEach(executor, batchesOf(column.values.size()),
          relating::ClassifyText{column.values.view(), onDevice.data(), ofRow}, batchSize);
}

}  // namespace

ComparableColumn prepareForComparing(const Executor& executor, const Column& column) {
  const auto ofRow = executor.allocate<std::uint8_t>(column.values.size());
  Classes classes{.ofRow = Array(ofRow)};
  if (column.kind == ColumnKind::text) {
    classifyText(executor, column, ofRow.data(), classes);
  } else {
    classifyNumbers(executor, column.values, ofRow.data(), classes);
  }
  classes.totals = executor.download(
      countPlaces(executor, ofRow.size(), Classes::most, relating::PlaceInClasses{classes.ofRow.view(), {}}));
  classes.totals.resize(classes.binOf.size());
  return {column, std::make_shared<Classes>(std::move(classes))};
}

}  // namespace warplens
