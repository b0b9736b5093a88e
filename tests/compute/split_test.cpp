#include "compute/split/split.hpp"

#include <numeric>

#include "tests/compute/distance_reference.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

/// Lowers a level through the voxels, which touch only within their zone, and gives how far each peak rose
/// above the saddle at which it met a higher one. That is infinite if it met none.
Doubles risesOfPeaks(const Grid& grid, const Flags& flags, const Indices& zones) {
  Doubles heights = grid.squaresTo(flags, 0);
  for (double& height : heights) height = std::sqrt(height) / grid.shortestEdge();
  Indices order(flags.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](Index voxel) { return heights[voxel]; });

  Indices parents(flags.size(), -1);
  const auto peakOf = [&](Index voxel) {
    while (parents[voxel] != voxel) voxel = parents[voxel] = parents[parents[voxel]];
    return voxel;
  };
  Doubles rises(flags.size(), 0);
  for (const Index voxel : std::span(order).first(std::ranges::count(flags, 1))) {
    parents[voxel] = voxel;
    rises[voxel] = infinity;
    for (const Index other : neighboursOf(voxel, grid.shape, Connectivity::corners)) {
      if (parents[other] < 0 || zones[other] != zones[voxel]) continue;
      Index lower = peakOf(voxel);
      Index higher = peakOf(other);
      if (lower == higher) continue;
      if (heights[lower] > heights[higher]) std::swap(lower, higher);
      rises[lower] = heights[lower] > heights[voxel] ? heights[lower] - heights[voxel] : 0;
      parents[lower] = higher;
    }
  }
  return rises;
}

Index countRising(const Doubles& rises, double depth) {
  return std::ranges::count_if(rises, [&](double rise) { return rise > 0 && rise >= depth - 1e-9; });
}

Indices componentOfEachVoxel(const Grid& grid, const Flags& flags, Connectivity connectivity) {
  Indices numbers(flags.size());
  for (Index number = 0; const Indices& voxels : floodComponents(flags, grid.shape, connectivity)) {
    ++number;
    for (const Index voxel : voxels) numbers[voxel] = number;
  }
  return numbers;
}

struct Parts {
  Indices labels;
  Index count = 0;
};

Parts splitOn(const Executor& executor, const Grid& grid, const Flags& flags, double depth,
              Connectivity connectivity = Connectivity::faces) {
  const Basins basins = findBasins(executor, toMask(executor, grid.shape, flags), grid.spacing, connectivity);
  const Labeling found = split(executor, basins, depth);
  const auto words = executor.download(found.mask().words);
  auto starts = executor.download(found.runs.starts);
  auto earlier = executor.download(found.runs.earlier);
  auto ofRun = executor.download(found.ofRun.bytes);
  const LabelsView view{{{words.data(), std::ssize(words)}, grid.shape, starts.data(), earlier.data()},
                        {ofRun.data(), found.ofRun.wide}};
  Parts parts{Indices(flags.size()), found.count};
  for (Index voxel = 0; voxel < std::ssize(flags); ++voxel) parts.labels[voxel] = view.at(voxel);
  return parts;
}

/// Every voxel of the foreground has a label, they count up by first voxel, and each keeps to one component.
void expectOrderly(const Parts& parts, const Indices& components) {
  Indices componentOfLabel{0};
  for (std::size_t voxel = 0; voxel < components.size(); ++voxel) {
    const Index label = parts.labels[voxel];
    if (label == std::ssize(componentOfLabel) && components[voxel] != 0)
      componentOfLabel.push_back(components[voxel]);
    ASSERT_LT(label, std::ssize(componentOfLabel));
    ASSERT_EQ(componentOfLabel[label], components[voxel]);
  }
  EXPECT_EQ(std::ssize(componentOfLabel), parts.count + 1);
}

WARPLENS_TEST_ON_BOTH_BACKENDS(Splitting);

TEST_P(Splitting, GivesAnObjectToEachPeakThatRisesEnough) {
  for (int turn = 0; const Grid& grid : smallGrids()) {
    for (const double flipped : {0.0, 0.03, 0.3}) {
      const Connectivity connectivity = everyConnectivity.at(turn++ / 4 % 3);
      const Flags flags = grid.lumps(flipped);
      const Indices components = componentOfEachVoxel(grid, flags, connectivity);
      const Doubles rises = risesOfPeaks(grid, flags, components);
      for (const double depth : {0.0, 0.3, 1.0, 50.0}) {
        SCOPED_TRACE(testing::Message() << grid << "flipped " << flipped << ", depth " << depth);
        const Parts parts = splitOn(executor(), grid, flags, depth, connectivity);
        EXPECT_EQ(parts.count, countRising(rises, depth));
        expectOrderly(parts, components);
        // So no object is in pieces, and none has two such peaks.
        EXPECT_EQ(parts.count, countRising(risesOfPeaks(grid, flags, parts.labels), depth));
      }
    }
  }
}

TEST_P(Splitting, CutsTouchingBallsAtTheNeck) {
  for (const Vector3& spacing : std::vector<Vector3>{{1, 1, 1}, {1, 1, 2}}) {
    const Grid grid{{44, 40, 30}, spacing};
    const auto power = [&](const Shape& at, int ball) {
      return ball == 1 ? grid.squaredDistance(at, {14, 14, 13}) - 12 * 12
                       : grid.squaredDistance(at, {29, 22, 15}) - 8 * 8;
    };
    const Flags flags =
        grid.flagsWhere([&](const Shape& at) { return std::min(power(at, 1), power(at, 2)) <= 0; });
    const Parts parts = splitOn(executor(), grid, flags, 1);
    EXPECT_EQ(parts.count, 2);
    // The powers are equal in the plane of the neck, and part by 35 for each unit from it.
    const Flags astray = grid.flagsWhere([&](const Shape& at) {
      const auto label = static_cast<int>(parts.labels[voxelOf(at, grid.shape)]);
      return label != 0 && power(at, label) > power(at, 3 - label) + 35 * 1.5;
    });
    EXPECT_EQ(std::ranges::count(astray, 1), 0);
    EXPECT_EQ(splitOn(executor(), grid, flags, 6).count, 1);
  }
}

TEST_P(Splitting, LeavesPlateausWhole) {
  const Grid grid{{1100, 9, 7}};
  const Flags rod = grid.flagsWhere([](const Shape& at) { return at[1] % 8 != 0 && at[2] % 6 != 0; });
  for (const Flags& flags : {rod, Flags(rod.size(), 1), Flags(rod.size(), 0)}) {
    const Parts parts = splitOn(executor(), grid, flags, 0);
    EXPECT_EQ(parts.labels, Indices(flags.begin(), flags.end()));
    EXPECT_EQ(parts.count, std::ranges::max(flags));
  }
}

TEST_P(Splitting, GivesTheSameLabelsAsTheCpuAlwaysDoes) {
  const Grid grid{{90, 70, 50}, {0.7, 0.31, 0.9}};
  const Flags flags = randomFlags(grid.shape, 0.93);
  const Parts parts = splitOn(executor(), grid, flags, 0.5);
  EXPECT_GT(parts.count, 100);
  EXPECT_EQ(parts.labels, splitOn(Executor(Device::cpu), grid, flags, 0.5).labels);
}

}  // namespace
}  // namespace warplens::test
