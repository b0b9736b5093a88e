#include "base/bins.hpp"

#include <numeric>

#include "base/heights.hpp"

namespace warplens {

std::vector<double> normalizedSums(std::vector<double> sums, std::span<const double> edges, Normalize how,
                                   bool cumulative) {
  if (how == Normalize::none || sums.empty()) return sums;
  const double total = cumulative ? sums.back() : std::accumulate(sums.begin(), sums.end(), 0.0);
  for (std::size_t bin = 0; bin < sums.size() && total != 0; ++bin) {
    if (how == Normalize::density && !cumulative) sums[bin] /= edges[bin + 1] - edges[bin];
    sums[bin] /= total;
  }
  return sums;
}

std::vector<double> normalized(std::span<const Index> counts, std::span<const double> edges, Normalize how,
                               bool cumulative) {
  return normalizedSums({counts.begin(), counts.end()}, edges, how, cumulative);
}

}  // namespace warplens
