// Nearest neighbours, and HDBSCAN and UMAP, which are built on them.
#include <map>

#include "compute/generate/generate.hpp"
#include "compute/hdbscan/hdbscan.hpp"
#include "compute/neighbors/nearest.hpp"
#include "compute/rows/gather.hpp"
#include "compute/umap/umap.hpp"
#include "tests/benchmarks/compute/workload.hpp"

namespace warplens::bench {
namespace {

constexpr int islandCount = 16;
constexpr int nearestCount = 15;
constexpr int minSamples = 10;

Table islands(const Bench& bench, Index rows, int columns, int count = islandCount) {
  return generateBlobs(bench.executor, std::max<Index>(bench.scaled(rows), 1000), columns, count, 30, seed);
}

Index leastSize(const Bench& bench) {
  return std::max<Index>(bench.scaled(1000), 20);
}

struct Found {
  neighbors::Tree tree;
  /// It has the lists of some of the points.
  std::map<neighbors::Point, std::vector<neighbors::Neighbor>> lists;
};

bool areNearestOfAll(const Executor& executor, const Found& found) {
  std::vector<neighbors::ColumnPair> coordinates = executor.download(found.tree.coordinates);
  neighbors::TreeView tree = found.tree.view;
  tree.coordinates = coordinates.data();
  return std::ranges::all_of(found.lists, [&](const auto& entry) {
    const neighbors::Point point = entry.first;
    const std::vector<neighbors::Neighbor>& list = entry.second;
    const auto isListed = [&](const neighbors::Neighbor& one) {
      return one.squaredDistance == tree.squaredDistance(point, one.point);
    };
    return std::ranges::all_of(list, isListed) &&
           countWhere(tree.count, [&](Index place) {
             const auto other = static_cast<neighbors::Point>(place);
             return neighbors::Neighbor{tree.squaredDistance(point, other), other} < list.back();
           }) == nearestCount - 1;
  });
}

/// In a single blob of this many columns, the tree rules out nothing.
Trial nearest(const Bench& bench) {
  const Executor& executor = bench.executor;
  const Table table = islands(bench, 1'000'000, 32, 1);
  const auto find = [=] {
    Found found{neighbors::buildTree(executor, {}, table.columns,
                                     measurePoints(executor, table.columns, clustering::Scaling::none))};
    findNearest(executor, {}, found.tree, nearestCount, [&](const neighbors::NeighborLists& lists) {
      for (neighbors::Point point = lists.begin; point < lists.end;
           point += (lists.end - lists.begin) / 64 + 1)
        found.lists[point] = executor.download(lists.of(point), lists.k);
    });
    return found;
  };
  return trialOf(0, find, [=](const Found& found) { return areNearestOfAll(executor, found); });
}

DensityClusters findDense(const Executor& executor, const Table& table, Index least) {
  return selectClusters(executor, buildDensityTree(executor, table.columns, minSamples, false), least);
}

bool isAsOnCpu(const Bench& bench, const Table& table, const DensityClusters& found) {
  const Executor cpu(Device::cpu);
  const HostValues labels(bench.executor, found.clustering.labels);
  const HostValues expected(
      cpu,
      findDense(cpu, fetchRows(bench.executor, table, 0, table.rows()), leastSize(bench)).clustering.labels);
  return found.clustering.sizes.size() > 1 && holdsForAll(labels.size(), [&](Index row) {
           return labels[row] == expected[row] || (std::isnan(labels[row]) && std::isnan(expected[row]));
         });
}

/// Gives the share of rows whose own cluster's mean of these columns is the nearest.
double shareNearOwnMean(const std::vector<HostValues>& columns, const HostValues& labels,
                        const std::vector<Index>& sizes) {
  std::vector means(sizes.size(), std::vector<double>(columns.size()));
  for (Index row = 0; row < labels.size(); ++row) {
    const auto label = static_cast<std::size_t>(labels[row]);
    for (std::size_t i = 0; i < columns.size(); ++i)
      means[label][i] += columns[i][row] / static_cast<double>(sizes[label]);
  }
  const Index near = countWhere(labels.size(), [&](Index row) {
    const auto distanceTo = [&](const std::vector<double>& mean) {
      double sum = 0;
      for (std::size_t i = 0; i < columns.size(); ++i) sum += std::pow(columns[i][row] - mean[i], 2);
      return sum;
    };
    return std::ranges::min_element(means, {}, distanceTo) - means.begin() == static_cast<Index>(labels[row]);
  });
  return static_cast<double>(near) / static_cast<double>(labels.size());
}

bool keepsIslandsApart(const Executor& executor, const std::vector<Column>& columns,
                       const DensityClusters& found, double leastShare) {
  return found.clustering.sizes.size() == islandCount && found.noise == 0 &&
         shareNearOwnMean(hostColumns(executor, columns), {executor, found.clustering.labels},
                          found.clustering.sizes) >= leastShare;
}

Trial narrowClusters(const Bench& bench) {
  const Table table = islands(bench, 10'000'000, 2);
  return trialOf(
      0, [=] { return findDense(bench.executor, table, leastSize(bench)); },
      [=](const DensityClusters& found) { return isAsOnCpu(bench, table, found); });
}

Trial anotherSize(const Bench& bench, Index least) {
  const Table table = islands(bench, 10'000'000, 2);
  const DensityTree tree = buildDensityTree(bench.executor, table.columns, minSamples, false);
  return trialOf(
      0, [=] { return selectClusters(bench.executor, tree, least); },
      [=](const DensityClusters& found) {
        const HostValues labels(bench.executor, found.clustering.labels);
        const std::vector<Index>& sizes = found.clustering.sizes;
        return !sizes.empty() &&
               sizes == tallyOnHost(labels.size(), std::ssize(sizes), [&](Index row, cpu::Sums sums) {
                 if (!std::isnan(labels[row])) sums.add(static_cast<Index>(labels[row]), 1);
               });
      });
}

Trial wideClusters(const Bench& bench) {
  const Table table = islands(bench, 1'000'000, 32);
  return trialOf(
      0, [=] { return findDense(bench.executor, table, leastSize(bench)); },
      [=](const DensityClusters& found) {
        return keepsIslandsApart(bench.executor, table.columns, found, 1);
      });
}

Trial wideMap(const Bench& bench) {
  const Executor& executor = bench.executor;
  const Table table = islands(bench, 1'000'000, 32);
  return trialOf(
      0,
      [=] { return layOut(executor, buildNeighborGraph(executor, table.columns, nearestCount, false), {}); },
      [=](const UmapLayout& map) {
        return keepsIslandsApart(executor, {{"x", map.x}, {"y", map.y}},
                                 findDense(executor, table, leastSize(bench)), 0.99);
      });
}

}  // namespace

Workloads neighborWorkloads() {
  return {{"neighbors", nearest},
          {"hdbscan-narrow", narrowClusters},
          {"hdbscan-size", [](const Bench& bench) { return anotherSize(bench, leastSize(bench)); }},
          {"hdbscan-many", [](const Bench& bench) { return anotherSize(bench, 2); }},
          {"hdbscan-wide", wideClusters},
          {"umap", wideMap}};
}

}  // namespace warplens::bench
