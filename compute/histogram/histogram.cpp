#include "compute/histogram/histogram.hpp"

#include <format>
#include <numeric>

#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/display/scatter.hpp"
#include "compute/histogram/binning.hpp"
#include "compute/summary/summary.hpp"

namespace warplens {
namespace {

struct Layout {
  Interval range;
  Index bins = 0;
  bool logarithmic = false;
};

/// Bins that each span the same number of possible values, with edges halfway between two of them.
/// Any other width would give some bins more values than their neighbours, which draws a comb.
Layout wholeNumberLayout(const Summary& summary, double step) {
  constexpr Index aBinEachUpTo = 64;
  const auto possible = static_cast<Index>(summary.storedMax - summary.storedMin + 1);
  const Index width = possible <= aBinEachUpTo ? 1 : divideUp(possible, pleasantBinCount(summary.finite));
  const Index bins = divideUp(possible, width);
  const double low = summary.min - step / 2;
  return {{low, low + static_cast<double>(bins * width) * step}, bins};
}

Layout chooseLayout(const Summary& summary, Rescale rescale, const HistogramParameters& parameters) {
  const Interval range = parameters.range.value_or(defaultRange(summary));
  if (parameters.bins) return {range, *parameters.bins};

  const double step = std::abs(rescale.slope);
  const double magnitude = std::max(std::abs(range.low), std::abs(range.high));
  const bool halvesAreExact = magnitude < step * 0x1p50;
  if (summary.whole && summary.finite > 0 && halvesAreExact) {
    if (!parameters.range) return wholeNumberLayout(summary, step);
    // The user's range stays as it is, so only the count can avoid empty bins.
    const double possible = std::max(std::floor(range.width() / step), 1.0);
    const double width = std::ceil(possible / static_cast<double>(pleasantBinCount(summary.finite)));
    return {range, std::llround(possible / width)};
  }
  // No more bins than there are float64 values to put between them.
  const double distinguishable = range.width() / (magnitude * 0x1p-51);
  const auto pleasant = static_cast<double>(pleasantBinCount(summary.finite));
  return {range, std::llround(std::fmax(1, std::fmin(distinguishable, pleasant)))};
}

Layout logarithmicLayout(const Executor& executor, const Array& values, const Summary& summary,
                         const HistogramParameters& parameters) {
  if (summary.finite == 0 || summary.max <= 0)
    throw ParameterError("log", "no value is above zero, so there is nothing for a logarithmic axis");
  Interval range =
      parameters.range ? *parameters.range : Interval{leastPositive(executor, values), summary.max};
  if (!parameters.range && range.width() == 0) range = {range.low / 2, range.high * 2};
  // The logarithms of close values have fewer digits in which to differ than the values do.
  const double distinguishable = std::log(range.high / range.low) * 0x1p40;
  const auto pleasant = static_cast<double>(pleasantBinCount(summary.finite));
  return {range, parameters.bins.value_or(std::llround(std::fmax(1, std::fmin(distinguishable, pleasant)))),
          true};
}

Histogram count(const Executor& executor, const Array& values, Layout layout, Closed closed,
                bool cumulative) {
  const EvenBins bins(executor, layout.range, layout.bins, closed, layout.logarithmic);
  if (std::ranges::adjacent_find(bins.edges(), std::greater_equal{}) != bins.edges().end()) {
    throw ParameterError("bins",
                         std::format("the range is too narrow for {}", formatCount(layout.bins, "bin")));
  }
  const Binning binning = bins.binning(values.rescale());
  const std::vector<Index> slots = executor.download(
      countPlaces(executor, values.size(), binning.slots(), PlaceInSlots{values.view(), binning}));
  Histogram result{.edges = bins.edges(),
                   .counts = {slots.begin() + 1, slots.begin() + binning.aboveSlot()},
                   .below = slots.front(),
                   .above = slots[binning.aboveSlot()],
                   .missing = slots[binning.missingSlot()]};
  if (cumulative) std::partial_sum(result.counts.begin(), result.counts.end(), result.counts.begin());
  return result;
}

Summary summaryOfSomething(const Executor& executor, const Array& values) {
  const Summary summary = summarize(executor, values);
  if (summary.finite + summary.infinite == 0) throw Error("it is empty: there is no value to count");
  return summary;
}

}  // namespace

Histogram histogram(const Executor& executor, const Array& values, const HistogramParameters& parameters) {
  if (parameters.bins && (*parameters.bins < 1 || *parameters.bins > maxHistogramBins)) {
    throw ParameterError("bins", std::format("bins must be from 1 to {}", formatCount(maxHistogramBins)));
  }
  const Summary summary = summaryOfSomething(executor, values);
  const Layout layout = parameters.logarithmic ? logarithmicLayout(executor, values, summary, parameters)
                                               : chooseLayout(summary, values.rescale(), parameters);
  return count(executor, values, layout, parameters.closed, parameters.cumulative);
}

Histogram countCategories(const Executor& executor, const Column& column, bool cumulative) {
  summaryOfSomething(executor, column.values);
  const Index categories = std::ssize(*column.dictionary);
  const Layout layout{{-0.5, static_cast<double>(categories) - 0.5}, categories};
  return count(executor, column.values, layout, Closed::left, cumulative);
}

Interval centralRange(const Histogram& histogram, double share) {
  const auto& counts = histogram.counts;
  const double spare = share * static_cast<double>(std::reduce(counts.begin(), counts.end()));
  std::size_t first = 0;
  std::size_t last = counts.size() - 1;
  for (Index left = counts[first]; first < last && static_cast<double>(left) <= spare;)
    left += counts[++first];
  for (Index left = counts[last]; first < last && static_cast<double>(left) <= spare;) left += counts[--last];
  return {histogram.edges[first], histogram.edges[last + 1]};
}

Interval defaultRange(const Summary& summary) {
  if (summary.finite == 0) return {0, 1};
  if (summary.min < summary.max) return {summary.min, summary.max};
  // From 2^53 on, half a unit is lost in rounding.
  const double margin = std::max(0.5, std::abs(summary.min) * 0x1p-53 * 1.5);
  return {summary.min - margin, summary.max + margin};
}

Index pleasantBinCount(Index values) {
  return std::clamp<Index>(std::llround(2 * std::cbrt(static_cast<double>(values))), 10, 256);
}

}  // namespace warplens
