#include "compute/groups/split.hpp"

#include <format>
#include <numeric>

#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/groups/rules.hpp"

namespace warplens {

int splitPlaces(Index bins, const GroupsView& groups) {
  if (groups.count > 0 && bins * groups.count > maxHistogramBins) {
    throw ParameterError("split", std::format("{} are too many to split into {}", formatCount(bins, "bin"),
                                              formatCount(groups.count, "group")));
  }
  return static_cast<int>(bins * (groups.count + 1));
}

SplitCounts splitHistogram(const Executor& executor, const Array& values, const Histogram& whole,
                           const HistogramParameters& parameters, const GroupsView& groups, RowFilter rows) {
  const Index bins = std::ssize(whole.counts);
  const EvenBins even = EvenBins::of(executor, whole, parameters);
  const grouping::PlaceInGroupBins rule{values.view(), even.binning(values.rescale()), groups, rows};
  const std::vector<Index> counts =
      executor.download(countPlaces(executor, values.size(), splitPlaces(bins, groups), rule));

  SplitCounts split;
  for (auto first = counts.begin(); first != counts.end(); first += bins) {
    std::vector<Index>& ofGroup = split.emplace_back(first, first + bins);
    if (parameters.cumulative) std::partial_sum(ofGroup.begin(), ofGroup.end(), ofGroup.begin());
  }
  return split;
}

}  // namespace warplens
