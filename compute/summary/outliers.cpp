#include "compute/summary/outliers.hpp"

#include <algorithm>

#include "compute/shards/exchange.hpp"
#include "compute/summary/sample.hpp"

namespace warplens {
namespace {

/// Takes the finite values of evenly spaced rows, which spares a pass over all of them.
std::vector<double> sortedSample(const Executor& executor, const Array& values) {
  constexpr Index mostRows = 1021;  // A prime is unlikely to fall into step with a pattern in the rows.
  const Index size = totalSize(executor, values);
  std::vector<Index> rows(std::min(size, mostRows));
  for (Index i = 0; i < std::ssize(rows); ++i) rows[i] = i * size / std::ssize(rows);
  return sortedFiniteAt(executor, values, rows);
}

}  // namespace

std::optional<double> deviationWithoutOutliers(const Executor& executor, const Array& values,
                                               const Spread& spread, RowFilter rows) {
  const std::vector<double> sample = sortedSample(executor, values);
  if (sample.size() < 4) return std::nullopt;
  const auto widthWithout = [&](std::size_t atEachEnd) {
    const double width = sample[sample.size() - 1 - atEachEnd] - sample[atEachEnd];
    return width > 0 ? width : infinity;
  };
  // The first bound spares a long tail. The second finds a code for "no value" that many rows have.
  const double reach = std::min(100 * widthWithout(std::max<std::size_t>(1, sample.size() / 100)),
                                1e5 * widthWithout(sample.size() / 4));
  const double median = sample[sample.size() / 2];
  if (spread.min >= median - reach && spread.max <= median + reach) return std::nullopt;
  const double deviation = measureSpread(executor, values, rows, {median - reach, median + reach}).deviation;
  return deviation > 0 && 10 * deviation < spread.deviation ? std::optional(deviation) : std::nullopt;
}

}  // namespace warplens
