#include "compute/kmeans/renumber.hpp"

#include "compute/backend/loops.hpp"
#include "compute/kmeans/rules.hpp"

namespace warplens {

Clustering renumbered(const Executor& executor, Clustering clusters,
                      const std::vector<std::int32_t>& numbers) {
  if (std::ranges::is_sorted(numbers)) return clusters;
  const Clustering found = clusters;
  for (std::size_t cluster = 0; cluster < numbers.size(); ++cluster) {
    clusters.centers[numbers[cluster]] = found.centers[cluster];
    clusters.sizes[numbers[cluster]] = found.sizes[cluster];
  }
  const auto deviceNumbers = executor.upload(numbers);
  const auto labels = executor.allocate<clustering::Label>(found.labels.size());
  forEach(executor, labels.size(),
          clustering::Renumber{found.labels.view(), deviceNumbers.data(), labels.data()});
  clusters.labels = Array(labels, found.labels.validBits());
  return clusters;
}

}  // namespace warplens
