#include "compute/histogram/weighted.hpp"

#include "compute/groups/split.hpp"
#include "compute/histogram/weighted_rules.hpp"

namespace warplens {

std::vector<std::vector<double>> weighHistogram(const Executor& executor, const Array& values,
                                                const Array& weights, const Histogram& whole,
                                                const HistogramParameters& parameters,
                                                const GroupsView& groups, RowFilter rows) {
  const Index bins = std::ssize(whole.counts);
  const Index places = splitPlaces(bins, groups);
  const Limbs limbs = Limbs::of(executor, weights, places);
  const EvenBins even = EvenBins::of(executor, whole, parameters);
  const WeighGroupBins rule{
      {values.view(), even.binning(values.rescale()), groups, rows}, weights.view(), limbs};
  std::vector<Index> sums = tally(executor, batchesOf(values.size()), places * limbs.count, rule);

  std::vector<std::vector<double>> weighed(groups.count + 1);
  for (Index place = 0; place < places; ++place) {
    Index* const ofPlace = &sums[place * limbs.count];
    // The limbs are added rather than their totals, so that a cumulative sum is rounded only once.
    if (parameters.cumulative && place % bins > 0)
      std::transform(ofPlace - limbs.count, ofPlace, ofPlace, ofPlace, std::plus{});
    weighed[place / bins].push_back(static_cast<double>(limbs.total({ofPlace, ofPlace + limbs.count})));
  }
  return weighed;
}

}  // namespace warplens
