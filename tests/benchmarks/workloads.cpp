#include "tests/benchmarks/workloads.hpp"

#include "compute/components/measure.hpp"
#include "compute/dedup/dedup.hpp"
#include "compute/display/scatter.hpp"
#include "compute/expression/evaluate.hpp"
#include "compute/filter/filter.hpp"
#include "compute/generate/generate.hpp"
#include "compute/histogram/histogram.hpp"
#include "compute/hysteresis/hysteresis.hpp"
#include "compute/kmeans/lloyd.hpp"
#include "compute/kmeans/seeding.hpp"
#include "compute/match/match.hpp"
#include "compute/phases/phases.hpp"
#include "compute/rows/order.hpp"
#include "compute/shrink/shrink.hpp"
#include "compute/summary/quantiles.hpp"
#include "compute/surface/surface.hpp"

namespace warplens::bench {
namespace {

constexpr Index billion = 1'000'000'000;
constexpr std::uint64_t seed = 1;
constexpr Shape scanShape{701, 900, 719};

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

auto selecting(const char* condition) {
  return [=](const Executor& executor) {
    return withoutSetUp([&executor, condition, table = generateBlobs(executor, billion, 2, 1, 0, seed)] {
      selectRows(executor, table, {condition});
    });
  };
}

Timed timeQuartiles(const Executor& executor) {
  return withoutSetUp([&, table = generateNormal(executor, billion, seed)] {
    quantiles(executor, table.columns[0].values, billion, {0.25, 0.5, 0.75});
  });
}

Timed timeSort(const Executor& executor) {
  return withoutSetUp([&, table = generateNormal(executor, billion / 10, seed)] {
    sortedRows(executor, table.columns[0].values, false);
  });
}

Timed timeMatch(const Executor& executor) {
  return withoutSetUp([&, bits = packBits(executor, generateBits(executor, billion / 10, 64, seed).columns)] {
    match(executor, bits, std::string(64, '1'));
  });
}

auto shrinking(const char* threshold) {
  return [=](const Executor& executor) {
    return withoutSetUp([&executor, threshold, table = generateUniform(executor, billion / 100, 10, seed)] {
      shrink(executor, table.columns, {threshold}, Along::rows);
    });
  };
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

auto segmentingWith(decltype(generateNoise)* generate, HysteresisParameters parameters) {
  return [=](const Executor& executor) {
    return withoutSetUp([&executor, parameters, volume = generate(executor, scanShape, seed)] {
      paintMask(executor, hysteresis(executor, volume, parameters));
    });
  };
}

/// Of the porous volume, and its segmentation.
auto onPorous(void (*work)(const Executor&, const Volume&, const Mask&)) {
  return [=](const Executor& executor) {
    const Volume volume = generatePorous(executor, scanShape, seed);
    return withoutSetUp(
        [&executor, work, volume, mask = hysteresis(executor, volume, {0.55, 0.75}).masks.foreground] {
          work(executor, volume, mask);
        });
  };
}

void measure(const Executor& executor, const Volume& volume, const Mask& mask) {
  measureObjects(executor, volume, labelComponents(executor, mask, Connectivity::faces));
}

Timed timeManyObjects(const Executor& executor) {
  const Volume volume = generateNoise(executor, scanShape, seed);
  return withoutSetUp(
      [&executor, volume, mask = hysteresis(executor, volume, {0.75, 0.75}).masks.foreground] {
        measure(executor, volume, mask);
      });
}

}  // namespace

std::vector<Workload> workloads() {
  return {
      {"histogram", timeHistogram},
      {"density", timeDensity},
      {"kmeans-narrow", firstKMeansStep(100'000'000, 2, 16)},
      {"kmeans-table", firstKMeansStep(10'000'000, 32, 64)},
      {"kmeans-wide", firstKMeansStep(1'000'000, 128, 1024)},
      {"dedup-rows", timeDedup},
      {"select-box", selecting("-1 <= x <= 1 and 0 <= y <= 2")},
      {"select-lasso", selecting("inside(x, y, -1,0, -1,1, -0.5,2, 0,1.5, 0.5,2, 1,1, 1,0, 0,-0.5)")},
      {"quartiles", timeQuartiles},
      {"sort", timeSort},
      {"match", timeMatch},
      {"shrink", shrinking("min^2 - max")},
      {"shrink-median", shrinking("median")},
      {"classify", segmentingWith(generateNoise, {0.25, 0.75, HysteresisMode::classify})},
      {"hysteresis-porous", segmentingWith(generatePorous, {0.55, 0.75})},
      {"hysteresis-noise", segmentingWith(generateNoise, {0.25, 0.75})},
      {"hysteresis-critical", segmentingWith(generateNoise, {0.688, 0.9999})},
      {"volume-vote", segmentingWith(generatePorous, {0.55, 0.75, HysteresisMode::vote})},
      {"volume-clean-up", onPorous([](auto& executor, auto&, auto& mask) {
         cleanUp(executor, mask, Connectivity::faces, {.minVoxels = 100, .fillHoles = true});
       })},
      {"volume-objects", onPorous(measure)},
      {"volume-many-objects", timeManyObjects},
      {"volume-profiles", onPorous([](auto& executor, auto&, auto& mask) { profilesOf(executor, mask); })},
      {"volume-surface", onPorous([](auto& executor, auto&, auto& mask) {
         extractSurface(executor, mask, {}, Connectivity::faces);
       })},
      {"volume-median",
       onPorous([](auto& executor, auto& volume, auto&) { medianFilter(executor, volume, 1); })},
      {"volume-gaussian",
       onPorous([](auto& executor, auto& volume, auto&) { gaussianFilter(executor, volume, 1, false); })},
      {"volume-kmeans",
       onPorous([](auto& executor, auto& volume, auto&) { findPhases(executor, volume.values, {.k = 3}); })}};
}

}  // namespace warplens::bench
