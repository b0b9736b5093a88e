#include "compute/kmeans/assign.hpp"

#include <numeric>

#include "base/error.hpp"
#include "compute/backend/loops.hpp"
#include "compute/groups/groups.hpp"
#include "compute/kmeans/float64_rules.hpp"
#include "compute/kmeans/means.hpp"
#include "compute/kmeans/points.hpp"
#include "compute/rows/gather.hpp"

namespace warplens {

KMeansResult assignClusters(const Executor& executor, const std::vector<Column>& columns,
                            const std::vector<std::vector<double>>& centers,
                            const std::vector<double>& scales) {
  const Buffer<std::uint8_t> incomplete = clustering::findIncomplete(executor, columns);
  KMeansResult result{.clustering = {.centers = centers, .scales = scales}, .converged = true};
  std::vector<clustering::WeightedColumn> weighted;
  for (const Column& column : columns) {
    result.clustering.whole.push_back(measureSpread(executor, column.values, {incomplete.data(), 0}));
    weighted.push_back({column.values.view(), 1 / scales[weighted.size()]});
  }
  std::vector<double> coordinates;
  for (const std::vector<double>& center : centers)
    coordinates.insert(coordinates.end(), center.begin(), center.end());

  const Index rows = incomplete.size();
  const Partition partition = executor.shards().partitionOf(rows);
  const auto deviceColumns = executor.upload(weighted);
  const auto deviceCenters = executor.upload(coordinates);
  const auto labels = executor.filled<clustering::Label>(rows);
  const clustering::AssignNearest rule{{deviceColumns.data(), static_cast<int>(columns.size())},
                                       deviceCenters.data(),
                                       static_cast<int>(centers.size()),
                                       labels.data(),
                                       partition.own().begin};
  result.inertia = reduce(executor, rows, rule).squaredDistances.total();
  if (std::isinf(result.inertia))
    throw ParameterError("centers", "the distances to these centres are too large to square");

  result.missing = partition.total() - result.clustering.whole.front().count;
  result.clustering.labels =
      Array(labels, result.missing > 0 ? validBitsOf(executor, incomplete) : Buffer<std::uint8_t>());
  result.clustering.sizes = countCodes(executor, result.clustering.labels, 0, std::ssize(centers));
  for (std::size_t i = 0; i < columns.size(); ++i) {
    result.clustering.meansByColumn.push_back(
        clustering::exactMeans(executor, columns[i].values.view(), result.clustering.whole[i],
                               result.clustering, clustering::Precision::ofEveryValue));
  }
  return result;
}

}  // namespace warplens
