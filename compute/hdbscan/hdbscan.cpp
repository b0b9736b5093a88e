#include "compute/hdbscan/hdbscan.hpp"

#include <format>
#include <numeric>

#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/backend/transfer.hpp"
#include "compute/hdbscan/excess_of_mass.hpp"
#include "compute/hdbscan/label_rules.hpp"
#include "compute/kmeans/means.hpp"
#include "compute/neighbors/gathered.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens {
namespace {

using clustering::Label;
using hdbscan::Rank;
using hdbscan::RankRange;

Array labelRows(const Executor& executor, const Buffer<Rank>& ranks, const std::vector<RankRange>& ranges,
                const std::vector<Label>& bySize) {
  std::vector<Rank> limits;
  for (const RankRange& range : ranges) limits.insert(limits.end(), {range.first, range.first + range.rows});
  std::vector<Label> between(limits.size() + 1, clustering::noLabel);
  for (Label label = 0; const Label range : bySize) between[2 * range + 1] = label++;

  const Index rows = ranks.size();
  const auto deviceLimits = executor.upload(limits);
  const auto deviceBetween = executor.upload(between);
  const auto labels = executor.allocate<Label>(rows);
  forEach(executor, rows,
          hdbscan::LabelRow{ranks.data(), deviceLimits.data(), deviceLimits.size(), deviceBetween.data(),
                            labels.data()});
  const auto validBits = executor.allocate<std::uint8_t>(divideUp(rows, 8));
  forEach(executor, validBits.size(), clustering::MarkLabeled{labels.data(), rows, validBits.data()});
  return Array(labels, validBits);
}

/// Gives the answer of the first row, of all shards, that has the wanted key.
template <class Key, class Answer>
std::optional<Answer> lookUpRow(const Executor& executor, const Buffer<Key>& keys, Key wanted,
                                const Answer* answers) {
  const Least found = reduce(executor.alone(), keys.size(), hdbscan::FindRow<Key>{keys.data(), wanted});
  std::vector<Answer> own;
  if (found.measure == 0) own = executor.download(answers + found.place, 1);
  const std::vector<Answer> all = executor.shards().concatenated(std::move(own));
  return all.empty() ? std::nullopt : std::optional(all.front());
}

Buffer<Rank> rankRows(const Executor& executor, const neighbors::Tree& tree,
                      const hdbscan::Hierarchy& hierarchy) {
  const auto ofPoint = toDevice(executor, Array(hierarchy.ranks)).bytes().as<Rank>();
  const auto ranks = executor.allocate<Rank>(tree.pointOfRow.size());
  forEach(executor, ranks.size(), hdbscan::RankRow{tree.pointOfRow.data(), ofPoint.data(), ranks.data()});
  return ranks;
}

}  // namespace

DensityTree buildDensityTree(const Executor& executor, const std::vector<Column>& columns, int minSamples,
                             bool standardize) {
  if (minSamples < 1) throw ParameterError("min-samples", "a row's density takes at least one neighbour");
  const clustering::Points measured =
      measurePoints(executor, columns, clustering::standardizedIf(standardize));
  if (measured.complete < minSamples) {
    throw ParameterError("min-samples",
                         std::format("there are fewer rows than the {} neighbours: only {}", minSamples,
                                     formatCount(measured.complete, "complete row")));
  }
  DensityTree result{.columns = columns,
                     .complete = measured.complete,
                     .missing = measured.missing(),
                     .ranks = executor.allocate<Rank>(0),
                     .hashes = executor.allocate<std::uint64_t>(0)};
  for (const clustering::Axis& axis : measured.axes) {
    result.spreads.push_back(axis.spread);
    result.hasOutliers.push_back(axis.deviationWithoutOutliers.has_value());
  }

  const double sideShare = neighbors::needsSketch(measured) ? 0.01 : 0.15;
  const auto link = [&](const Executor& alone, const neighbors::Tree& tree) {
    const Buffer<double> cores =
        hdbscan::findCoreDistances(alone, {"Finding neighbours", sideShare, 0.25}, tree, minSamples);
    const hdbscan::Edges edges =
        hdbscan::findSpanningTree(alone, {"Linking the rows", 0.25, 1 - sideShare}, tree, cores);
    result.hierarchy = std::make_shared<const hdbscan::Hierarchy>(
        hdbscan::buildHierarchy(alone, {"Building the tree", 1 - sideShare, 1}, edges, cores, tree.repeats));
    result.ranks = rankRows(alone, tree, *result.hierarchy);
    result.hashes = tree.hashes;
  };
  neighbors::searchOnFirstRank(executor, {"Sorting the rows", 0, sideShare}, columns, measured, link);
  result.ranks = fetchRange(executor, result.ranks, measured.partition.own());
  result.hashes = fetchRange(executor, result.hashes, measured.partition.own());
  return result;
}

DensityClusters selectClusters(const Executor& executor, const DensityTree& tree, Index minClusterSize) {
  if (minClusterSize < 2) throw ParameterError("min-cluster-size", "a cluster has at least two rows");
  const std::vector<RankRange> ranges =
      executor.shards().valueOfFirst([&] { return hdbscan::chooseByMass(*tree.hierarchy, minClusterSize); });
  std::vector<Label> bySize(ranges.size());
  std::iota(bySize.begin(), bySize.end(), 0);
  std::ranges::stable_sort(bySize, std::greater{}, [&](Label range) { return ranges[range].rows; });

  DensityClusters found{
      .clustering = {.labels = labelRows(executor, tree.ranks, ranges, bySize), .whole = tree.spreads},
      .noise = tree.complete,
      .ofEqualRows = std::ranges::count(ranges, true, &RankRange::isOnePoint)};
  for (const Label range : bySize) {
    found.clustering.sizes.push_back(ranges[range].rows);
    found.firstRanks.push_back(ranges[range].first);
    found.noise -= ranges[range].rows;
  }
  for (std::size_t i = 0; i < tree.columns.size() && !ranges.empty(); ++i) {
    using enum clustering::Precision;
    found.clustering.meansByColumn.push_back(exactMeans(executor, tree.columns[i].values.view(),
                                                        tree.spreads[i], found.clustering,
                                                        tree.hasOutliers[i] ? ofEveryValue : ofLargestValue));
  }
  return found;
}

std::uint64_t landmarkOf(const Executor& executor, const DensityTree& tree, const DensityClusters& clusters,
                         std::size_t cluster) {
  return lookUpRow(executor, tree.ranks, clusters.firstRanks.at(cluster), tree.hashes.data()).value_or(0);
}

std::optional<std::size_t> clusterAt(const Executor& executor, const DensityTree& tree,
                                     const DensityClusters& clusters, std::uint64_t landmark) {
  const auto* const labels = clusters.clustering.labels.view().typed<Label>();
  const Label label = lookUpRow(executor, tree.hashes, landmark, labels).value_or(clustering::noLabel);
  return label != clustering::noLabel ? std::optional<std::size_t>(label) : std::nullopt;
}

}  // namespace warplens
