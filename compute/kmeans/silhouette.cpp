#include "compute/kmeans/silhouette.hpp"

#include <numeric>

#include "compute/backend/loops.hpp"
#include "compute/core/random.hpp"
#include "compute/kmeans/review_rules.hpp"
#include "compute/rows/gather.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens {
namespace {

/// One row from each of `count` equal stretches, so that none comes twice.
std::vector<Index> sampleRows(Index rows, Index count, std::uint64_t seed) {
  const auto startOf = [&](Index stretch) { return static_cast<Index>(Int128{stretch} * rows / count); };
  std::vector<Index> sample(count);
  for (Index i = 0; i < count; ++i)
    sample[i] = startOf(i) + Random{seed}[i].below(startOf(i + 1) - startOf(i));
  return sample;
}

}  // namespace

Silhouette silhouette(const Executor& executor, const std::vector<Column>& columns,
                      const Clustering& clustering, Index mostRows, std::uint64_t seed) {
  Table table{columns};
  table.columns.push_back({.values = clustering.labels});
  const Index total = totalRows(executor, table);
  const Table sample = fetchRows(executor, table, sampleRows(total, std::min(total, mostRows), seed));
  const ArrayView labels = sample.columns.back().values.view();

  std::vector<std::vector<Index>> members(clustering.sizes.size());
  for (Index row = 0; row < labels.size; ++row) {
    if (labels.isValid(row)) members[labels.stored<Index>(row)].push_back(row);
  }
  std::vector<double> points;
  std::vector<Index> starts{0};
  for (const std::vector<Index>& rows : members) {
    if (!rows.empty()) starts.push_back(starts.back() + std::ssize(rows));
    for (const Index row : rows) {
      for (std::size_t column = 0; column < columns.size(); ++column) {
        points.push_back(sample.columns[column].values.view().value(row) / clustering.scales[column]);
      }
    }
  }
  const Index used = starts.back();
  if (starts.size() < 3) return {.rows = used};

  const auto devicePoints = executor.upload(points);
  const auto deviceStarts = executor.upload(starts);
  const Range own = executor.shards().evenly(used).own();
  const auto scores = executor.allocate<double>(own.size());
  const clustering::ScoreSilhouette rule{devicePoints.data(), static_cast<int>(columns.size()),
                                         deviceStarts.data(), static_cast<int>(starts.size()) - 1,
                                         own.begin,           scores.data()};
  forEach(executor, own.size(), rule, used * rule.columns);
  const std::vector<double> each = executor.shards().concatenated(executor.download(scores));
  return {std::accumulate(each.begin(), each.end(), 0.0) / static_cast<double>(used), used};
}

}  // namespace warplens
