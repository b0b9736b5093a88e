#include "compute/summary/sample.hpp"

#include <algorithm>
#include <random>

#include "compute/backend/loops.hpp"
#include "compute/backend/primitives.hpp"
#include "compute/rows/gather.hpp"
#include "compute/rows/rules.hpp"
#include "compute/shards/exchange.hpp"
#include "compute/summary/summary.hpp"

namespace warplens {
namespace {

/// Takes a row at random from each of `count` equal stretches, since evenly spaced ones could fall into step
/// with a pattern in the rows.
std::vector<Index> stratifiedRows(Index size, Index count) {
  std::mt19937_64 engine(static_cast<std::uint64_t>(size));
  std::vector<Index> rows(std::min(size, count));
  for (Index i = 0; i < std::ssize(rows); ++i) {
    const Index first = i * size / std::ssize(rows);
    rows[i] = first + static_cast<Index>(engine() % ((i + 1) * size / std::ssize(rows) - first));
  }
  return rows;
}

Array finiteOnly(const Executor& executor, const Array& values, const Summary& summary) {
  const auto flags = executor.allocate<std::uint8_t>(values.size());
  forEach(executor, values.size(), rows::MarkBetween{values.view(), summary.min, summary.max, flags.data()});
  return gather(executor, values, positionsOfOnes(executor, flags));
}

}  // namespace

std::vector<double> sampleFinite(const Executor& executor, const Array& values, Index wanted) {
  const Summary summary = summarize(executor, values);
  if (summary.finite == 0) return {};
  // Most rows drawn from a sparse column would be wasted, so it takes a pass.
  constexpr Index sparsest = 32;
  const bool isSparse = summary.finite < totalSize(executor, values) / sparsest;
  const Array source = isSparse ? finiteOnly(executor, values, summary) : values;
  const Index size = totalSize(executor, source);
  return sortedFiniteAt(executor, source, stratifiedRows(size, wanted * size / summary.finite));
}

std::vector<double> sortedFiniteAt(const Executor& executor, const Array& values,
                                   const std::vector<Index>& rows) {
  const Table drawn = fetchRows(executor, {{{.values = values}}}, rows);
  const ArrayView view = drawn.columns.front().values.view();
  std::vector<double> sample;
  for (Index i = 0; i < view.size; ++i) {
    if (const double value = view.value(i); std::isfinite(value)) sample.push_back(value);
  }
  std::ranges::sort(sample);
  return sample;
}

}  // namespace warplens
