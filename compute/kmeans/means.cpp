#include "compute/kmeans/means.hpp"

#include "compute/backend/loops.hpp"
#include "compute/kmeans/points.hpp"

namespace warplens::clustering {

// The two integers of a sum hold more digits than a float64 has.
std::vector<double> exactMeans(const Executor& executor, const ArrayView& column, const Spread& spread,
                               const Clustering& clusters) {
  const double fine = std::ldexp(1.0, summandBits(spread.count));
  const SumColumn rule{column, clusters.labels.view().typed<Label>(),
                       scaleToUnit(std::max(-spread.min, spread.max)) * fine, fine};
  const std::vector<Index> sums = tally(executor, column.size, 2 * std::ssize(clusters.sizes), rule);

  std::vector<double> means(clusters.sizes.size());
  for (std::size_t cluster = 0; cluster < means.size(); ++cluster) {
    const long double units = sums[2 * cluster] + static_cast<long double>(sums[2 * cluster + 1]) / fine;
    means[cluster] = static_cast<double>(units / clusters.sizes[cluster] / rule.unitsPerValue);
  }
  return means;
}

}  // namespace warplens::clustering
