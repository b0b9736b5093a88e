#include "base/bins.hpp"

#include <numeric>

namespace warplens {

std::vector<double> normalized(std::span<const Index> counts, std::span<const double> edges, Normalize how,
                               bool cumulative) {
  std::vector<double> heights(counts.begin(), counts.end());
  if (how == Normalize::none || counts.empty()) return heights;
  const Index total = cumulative ? counts.back() : std::reduce(counts.begin(), counts.end());
  for (std::size_t bin = 0; bin < heights.size() && total > 0; ++bin) {
    if (how == Normalize::density && !cumulative) heights[bin] /= edges[bin + 1] - edges[bin];
    heights[bin] /= static_cast<double>(total);
  }
  return heights;
}

}  // namespace warplens
