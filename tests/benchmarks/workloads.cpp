#include "tests/benchmarks/workloads.hpp"

#include "compute/dedup/dedup.hpp"
#include "compute/display/scatter.hpp"
#include "compute/generate/generate.hpp"
#include "compute/hysteresis/hysteresis.hpp"
#include "compute/kmeans/lloyd.hpp"
#include "compute/kmeans/seeding.hpp"

namespace warplens::bench {
namespace {

constexpr Index billion = 1'000'000'000;
constexpr std::uint64_t seed = 1;

Timed withoutSetUp(const Work& work) {
  return [work] { return work; };
}

Timed timeHistogram(const Executor& executor) {
  return withoutSetUp([&, table = generateNormal(executor, billion, seed)] {
    histogram(executor, table.columns[0].values, {.bins = 256, .range = Interval{0, 200}});
  });
}

Timed timeDensity(const Executor& executor) {
  return withoutSetUp([&, table = generateBlobs(executor, billion, 2, 1, 0, seed)] {
    densityGrid(executor, {table.columns[0].values, table.columns[1].values}, {{-4, 4}, {-4, 4}, 1024, 1024});
  });
}

Timed timeDedup(const Executor& executor) {
  return withoutSetUp([&, table = generatePairs(executor, billion / 4, 20'000, seed)] {
    dedup(executor, table.columns[0], table.columns[1], {.unordered = true});
  });
}

/// The first step is the dearest, since every row joins a cluster in it.
auto firstKMeansStep(Index rows, int columns, int k) {
  return [=](const Executor& executor) -> Timed {
    auto points = clustering::preparePoints(
        executor, generateBlobs(executor, rows, columns, k, 10, seed).columns, false);
    auto start = clustering::chooseStart(executor, points.view, {.k = k}, 0);
    return [&executor, points, start]() -> Work {
      return [lloyd = std::make_shared<clustering::Lloyd>(executor, points, start)] { lloyd->iterate(); };
    };
  };
}

auto segmenting(decltype(generateNoise)* generate, HysteresisParameters parameters) {
  return [=](const Executor& executor) {
    return withoutSetUp([&executor, parameters, volume = generate(executor, {701, 900, 719}, seed)] {
      hysteresis(executor, volume, parameters);
    });
  };
}

}  // namespace

std::vector<Workload> workloads() {
  return {{"histogram", timeHistogram},
          {"density", timeDensity},
          {"kmeans-narrow", firstKMeansStep(100'000'000, 2, 16)},
          {"kmeans-table", firstKMeansStep(10'000'000, 32, 64)},
          {"kmeans-wide", firstKMeansStep(1'000'000, 128, 1024)},
          {"dedup-rows", timeDedup},
          {"classify", segmenting(generateNoise, {0.25, 0.75, HysteresisMode::classify})},
          {"hysteresis-porous", segmenting(generatePorous, {0.55, 0.75})},
          {"hysteresis-noise", segmenting(generateNoise, {0.25, 0.75})},
          {"hysteresis-critical", segmenting(generateNoise, {0.688, 0.9999})}};
}

}  // namespace warplens::bench
