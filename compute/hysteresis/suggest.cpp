#include <numeric>

#include "compute/hysteresis/hysteresis.hpp"

namespace warplens {

Interval suggestThresholds(const Histogram& histogram) {
  const std::size_t bins = histogram.counts.size();
  const double middle = std::midpoint(histogram.edges.front(), histogram.edges.back());
  if (bins < 3) return {middle, middle};

  std::vector<double> weights{0};
  std::vector<double> moments{0};
  for (std::size_t bin = 0; bin < bins; ++bin) {
    const auto count = static_cast<double>(histogram.counts[bin]);
    weights.push_back(weights.back() + count);
    moments.push_back(moments.back() + count * static_cast<double>(bin));
  }
  // The variance between the classes is, but for a constant, the sum of this over them.
  const auto score = [&](std::size_t begin, std::size_t end) {
    const double weight = weights[end] - weights[begin];
    const double moment = moments[end] - moments[begin];
    return weight > 0 ? moment * moment / weight : 0;
  };

  Interval best;
  double bestScore = -1;
  for (std::size_t low = 1; low + 1 < bins; ++low) {
    for (std::size_t high = low + 1; high < bins; ++high) {
      const double total = score(0, low) + score(low, high) + score(high, bins);
      if (total <= bestScore) continue;
      bestScore = total;
      best = {histogram.edges[low], histogram.edges[high]};
    }
  }
  return best;
}

}  // namespace warplens
