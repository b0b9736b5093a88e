#include "compute/phases/otsu.hpp"

#include <numeric>

#include "compute/histogram/histogram.hpp"
#include "compute/summary/summary.hpp"

namespace warplens {
namespace {

/// The bins that hold values, with running totals that start at 0.
struct UsedBins {
  std::vector<Index> numbers;
  std::vector<Index> counts{0};
  std::vector<double> moments{0};

  [[nodiscard]] double meanBin(Index begin, Index end) const {
    return (moments[end] - moments[begin]) / static_cast<double>(counts[end] - counts[begin]);
  }

  /// The variance between the classes is, but for a constant, the sum of this over them.
  [[nodiscard]] double score(Index begin, Index end) const {
    return meanBin(begin, end) * (moments[end] - moments[begin]);
  }
};

UsedBins usedBinsOf(const Histogram& counted) {
  UsedBins used;
  for (Index bin = 0; bin < std::ssize(counted.counts); ++bin) {
    if (counted.counts[bin] == 0) continue;
    used.numbers.push_back(bin);
    used.counts.push_back(used.counts.back() + counted.counts[bin]);
    used.moments.push_back(used.moments.back() + static_cast<double>(counted.counts[bin] * bin));
  }
  return used;
}

/// Where each class begins, and then the end, by dynamic programming.
std::vector<Index> bestSplit(const UsedBins& used, Index classes) {
  const Index bins = std::ssize(used.numbers);
  std::vector<double> best(bins + 1, -infinity);
  best[0] = 0;
  std::vector lastBegin(classes, std::vector<Index>(bins + 1));
  for (std::vector<Index>& begins : lastBegin) {
    std::vector<double> next(bins + 1, -infinity);
    for (Index end = 1; end <= bins; ++end) {
      for (Index begin = 0; begin < end; ++begin) {
        const double total = best[begin] + used.score(begin, end);
        if (total <= next[end]) continue;
        next[end] = total;
        begins[end] = begin;
      }
    }
    best = std::move(next);
  }
  std::vector<Index> split(classes + 1, bins);
  for (Index one = classes - 1; one >= 0; --one) split[one] = lastBegin[one][split[one + 1]];
  return split;
}

}  // namespace

ValueClasses otsuClasses(const Executor& executor, const Array& values, int classes) {
  const Summary summary = summarize(executor, values);
  if (summary.finite == 0) return {};
  if (summary.min == summary.max) return {{}, {summary.min}, {summary.finite}};
  const Histogram counted = histogram(executor, values, {.bins = otsuBins, .range = defaultRange(summary)});
  const UsedBins used = usedBinsOf(counted);
  const std::vector<Index> split = bestSplit(used, std::min<Index>(classes, std::ssize(used.numbers)));

  ValueClasses found;
  for (std::size_t one = 0; one + 1 < split.size(); ++one) {
    const Index begin = split[one];
    const Index end = split[one + 1];
    if (one > 0) {
      found.thresholds.push_back(
          std::midpoint(counted.edges[used.numbers[begin - 1] + 1], counted.edges[used.numbers[begin]]));
    }
    found.means.push_back(std::lerp(summary.min, summary.max, (used.meanBin(begin, end) + 0.5) / otsuBins));
    found.sizes.push_back(used.counts[end] - used.counts[begin]);
  }
  return found;
}

}  // namespace warplens
