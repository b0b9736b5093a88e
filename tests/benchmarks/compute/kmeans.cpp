// K-means: its first step, its start, and whole runs.
#include <set>

#include "compute/generate/generate.hpp"
#include "compute/kmeans/lloyd.hpp"
#include "compute/kmeans/seeding.hpp"
#include "compute/rows/gather.hpp"
#include "tests/benchmarks/compute/workload.hpp"

namespace warplens::bench {
namespace {

using Centers = std::vector<std::vector<double>>;

struct Blobs {
  Index rows;
  int columns;
  int k;
  int blobs = k;

  [[nodiscard]] Table generate(const Bench& bench) const {
    return generateBlobs(bench.executor, std::max(bench.scaled(rows), Index{2} * k), columns, blobs, 10,
                         seed);
  }
};

/// To within float32's rounding, for some ten thousand of the rows.
bool areNearest(const std::vector<HostValues>& columns, const HostValues& labels, const Centers& centers) {
  const Index step = divideUp(labels.size(), 10'000);
  return holdsForAll(labels.size() / step, [&](Index i) {
    std::vector<double> distances(centers.size());
    for (std::size_t column = 0; column < columns.size(); ++column) {
      const double value = columns[column][i * step];
      for (std::size_t center = 0; center < centers.size(); ++center)
        distances[center] += std::pow(value - centers[center][column], 2);
    }
    return distances.at(static_cast<std::size_t>(labels[i * step])) <=
           std::ranges::min(distances) * 1.0001 + 1e-4;
  });
}

bool areMeans(const std::vector<HostValues>& columns, const HostValues& labels, const Clustering& found) {
  constexpr double units = 0x1p20;
  const Index width = std::ssize(columns) + 1;
  const std::vector<Index> sums =
      tallyOnHost(labels.size(), std::ssize(found.sizes) * width, [&](Index row, cpu::Sums totals) {
        Index slot = static_cast<Index>(labels[row]) * width;
        totals.add(slot++, 1);
        for (const HostValues& column : columns) totals.add(slot++, std::llrint(column[row] * units));
      });
  return holdsForAll(std::ssize(sums), [&](Index slot) {
    const Index size = found.sizes[slot / width];
    if (slot % width == 0) return sums[slot] == size;
    const double mean = static_cast<double>(sums[slot]) / units / static_cast<double>(size);
    return std::abs(mean - found.centers[slot / width][slot % width - 1]) < 1e-5;
  });
}

/// From the first k rows. This step is the dearest, since every row joins a cluster in it.
Trial firstStep(const Bench& bench, const Blobs& shape) {
  const Executor& executor = bench.executor;
  const Table table = shape.generate(bench);
  const clustering::Points points = clustering::preparePoints(executor, table.columns);
  const std::vector<HostValues> firstRows =
      hostColumns(executor, fetchRows(executor, table, 0, shape.k).columns);
  Centers centers(shape.k);
  std::vector<float> start;
  for (int row = 0; row < shape.k; ++row) {
    for (int column = 0; const clustering::Axis& axis : points.axes) {
      centers[row].push_back(firstRows[column++][row]);
      start.push_back(static_cast<float>((centers[row].back() - axis.offset) * axis.scale));
    }
  }
  const auto lloyd = std::make_shared<std::optional<clustering::Lloyd>>();
  return {.bytes = table.rows() * shape.columns * 4,
          .reset = [&executor, lloyd, points, start] { lloyd->emplace(executor, points, start); },
          .run = [lloyd] { (*lloyd)->iterate(); },
          .isRight =
              [=] {
                const Clustering found = (*lloyd)->snapshot();
                const std::vector<HostValues> columns = hostColumns(executor, table.columns);
                const HostValues labels(executor, found.labels);
                return areNearest(columns, labels, centers) && areMeans(columns, labels, found);
              }};
}

Trial seeding(const Bench& bench, const Blobs& shape) {
  const auto points = clustering::preparePoints(bench.executor, shape.generate(bench).columns);
  return trialOf(
      0, [=] { return clustering::chooseStart(bench.executor, points, {.k = shape.k}, 0); },
      [=](const std::vector<float>& start) {
        std::set<std::vector<float>> distinct;
        for (auto row = start.begin(); row != start.end(); row += shape.columns)
          distinct.emplace(row, row + shape.columns);
        return std::ssize(distinct) == shape.k;
      });
}

Trial wholeRun(const Bench& bench, const Blobs& shape) {
  const Table table = shape.generate(bench);
  return trialOf(
      0, [=] { return kmeans(bench.executor, table.columns, {.k = shape.k}); },
      [=](const KMeansResult& found) {
        return found.converged && areMeans(hostColumns(bench.executor, table.columns),
                                           {bench.executor, found.clustering.labels}, found.clustering);
      });
}

}  // namespace

Workloads kmeansWorkloads() {
  const std::pair<std::string, Blobs> shapes[] = {{"kmeans-narrow", {100'000'000, 2, 16}},
                                                  {"kmeans-table", {10'000'000, 32, 64}},
                                                  {"kmeans-wide", {1'000'000, 128, 1024}}};
  Workloads list;
  const auto add = [&](const std::string& name, Trial (*prepare)(const Bench&, const Blobs&), Blobs shape) {
    list.push_back({name, [=](const Bench& bench) { return prepare(bench, shape); }});
  };
  for (const auto& [name, shape] : shapes) {
    add(name, firstStep, shape);
    add(name + "-start", seeding, shape);
    add(name + "-run", wholeRun, shape);
  }
  add("kmeans-giant", firstStep, {100'000'000, 2, 1});
  add("kmeans-one-blob", firstStep, {10'000'000, 32, 64, 1});
  return list;
}

}  // namespace warplens::bench
