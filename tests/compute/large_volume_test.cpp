// More voxels than 32 bits can count, and millions of objects.
#include "compute/components/measure.hpp"
#include "compute/display/reduced.hpp"
#include "compute/display/slice.hpp"
#include "compute/filter/filter.hpp"
#include "compute/regions/draw.hpp"
#include "compute/regions/pores.hpp"
#include "compute/regions/within.hpp"
#include "compute/rows/gather.hpp"
#include "compute/surface/surface.hpp"
#include "tests/compute/volume_reference.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;

/// Faint cubes of 3 × 3 × 3 voxels, one in every 8 × 8 × 8, of which every other along x has a bright middle.
/// Two faint rods run through all slices, and the first has a bright voxel in the last one.
class LargeVolume : public BackendTest {
 protected:
  static constexpr Shape shape{2048, 2048, 1100};
  static constexpr Index plane = shape[0] * shape[1];
  static constexpr Index layers = 138;
  static constexpr Index brightCubes = layers * 128 * 256;
  static constexpr Index foreground = 27 * brightCubes + shape[2];

  void SetUp() override {
    BackendTest::SetUp();
    if (IsSkipped() || HasFatalFailure()) return;
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no thread changes the environment.
    if (!executor().onGpu() && std::getenv("WARPLENS_TEST_LARGE") == nullptr)
      GTEST_SKIP() << "takes minutes, and much memory";
    if (executor().onGpu() && cuda::gpu().memory < Index{20} << 30) GTEST_SKIP() << "needs a card of 24 GB";
    const auto voxels = executor().allocate<std::uint8_t>(voxelCount(shape));
    for (Index phase = 0; phase < 8; ++phase) {
      const auto slice = executor().upload(sliceAt(phase));
      for (Index z = phase; z < shape[2]; z += 8)
        executor().copy(voxels.data() + z * plane, slice.data(), plane);
    }
    const std::uint8_t bright = 200;
    executor().copy(voxels.data() + voxelOf({6, 6, 1099}, shape), &bright, 1);
    volume = {shape, Array(voxels)};
  }

  static Flags sliceAt(Index z) {
    const auto inCube = [](Index along) { return along % 8 >= 1 && along % 8 <= 3; };
    Flags slice(plane);
    for (Index i = 0; i < plane; ++i) {
      const auto [y, x] = std::div(i, shape[0]);
      if (inCube(x) && inCube(y) && inCube(z)) slice[i] = x % 16 == 2 && y % 8 == 2 && z % 8 == 2 ? 200 : 100;
    }
    slice[6 * shape[0] + 6] = slice[6 * shape[0] + 14] = 100;
    return slice;
  }

  [[nodiscard]] double valueAt(const Array& values, const Shape& voxel) const {
    return hostValues(
        fetchRows(executor(), {{{.values = values}}}, voxelOf(voxel, shape), 1).columns[0].values)[0];
  }

  Volume volume;
};

WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(LargeVolume);

TEST_P(LargeVolume, IsSegmentedAndMeasured) {
  const Segmentation found = hysteresis(executor(), volume, {.low = 50, .high = 150});
  EXPECT_EQ(std::tie(found.foreground, found.white, found.grey),
            std::tuple(foreground, brightCubes + 1, 53 * brightCubes + 2 * shape[2] - 1));
  {
    const Array mask = paintMask(executor(), found);
    EXPECT_THAT((std::array{valueAt(mask, {6, 6, 0}), valueAt(mask, {14, 6, 1099}),
                            valueAt(mask, {2035, 2043, 1099}), valueAt(mask, {2043, 2043, 1099})}),
                ElementsAre(255, 0, 255, 0));
  }
  EXPECT_EQ(profilesOf(executor(), found.masks.foreground)[2].back() * plane, 9 * 128 * 256 + 1);

  const Labeling objects = labelComponents(executor(), found.masks.foreground, Connectivity::faces);
  ASSERT_EQ(objects.count, brightCubes + 1);
  const Table table = measureObjects(executor(), volume, objects);
  const auto cellsOfRow = [&](Index row) {
    const Table one = fetchRows(executor(), table, row, 1);
    Doubles cells;
    for (const char* name : {"voxels", "centroid_x", "centroid_y", "centroid_z", "last_z", "max", "mean"})
      cells.push_back(one.find(name)->values.view().value(0));
    return cells;
  };
  EXPECT_THAT(cellsOfRow(0),
              ElementsAre(1100, 6, 6, 549.5, 1099, 200, testing::DoubleEq(100 + 100 / 1100.0)));
  EXPECT_THAT(cellsOfRow(brightCubes),
              ElementsAre(27, 2034, 2042, 1098, 1099, 200, testing::DoubleEq(100 + 100 / 27.0)));
  EXPECT_EQ(labelAt(executor(), objects, volume.box(), {2034, 2042, 1098}), brightCubes + 1);
}

TEST_P(LargeVolume, IsCleanedUpAndVotedOn) {
  EXPECT_EQ(hysteresis(executor(), volume,
                       {.low = 50, .high = 150, .cleanUp = {.dropBorder = true, .fillHoles = true}})
                .foreground,
            27 * (layers - 1) * 128 * 256);
  const Segmentation rod =
      hysteresis(executor(), volume, {.low = 50, .high = 150, .cleanUp = {.keepLargest = true}});
  EXPECT_EQ(rod.foreground, shape[2]);
  EXPECT_EQ(extractSurface(executor(), rod.masks.foreground, {}, Connectivity::faces).vertices.size(),
            4 * shape[2] + 2);

  // A bright middle ties with the ground at six faces, and wins the one that the last slice cuts off from it.
  const Segmentation voted =
      hysteresis(executor(), volume, {.low = 50, .high = 150, .mode = HysteresisMode::vote});
  const Index cutOff = brightCubes / layers;
  EXPECT_EQ(voted.coinFlips, 6 * brightCubes - cutOff);
  EXPECT_NEAR(static_cast<double>(voted.foreground), 4.0 * brightCubes, 50'000);
}

TEST_P(LargeVolume, IsLimitedToARegion) {
  // The box has 2 × 2 × 2 cubes, and the ends of both rods.
  const Box box{{0, 0, 1084}, {16, 16, 16}};
  const Mask region = drawSolid(executor(), volume, {.kind = Solid::Kind::box, .box = box});
  EXPECT_EQ(boundsOf(executor(), region), box);
  const Doubles values = valuesOf(valuesWithin(executor(), volume.values, region));
  EXPECT_EQ(std::ssize(values), 16 * 16 * 16);
  EXPECT_EQ(std::ranges::count(values, 200), 4 + 1);

  const Segmentation found = hysteresis(executor(), volume, {.low = 50, .high = 150, .within = region});
  EXPECT_EQ(found.foreground, 4 * 27 + 16);
  EXPECT_EQ(tracePores(executor(), found.masks.foreground, Connectivity::faces, region).spanning,
            (Shape{0, 0, 16}));
  const Mask cropped = reframe(executor(), nonZero(executor(), volume), volume.box(), box);
  EXPECT_EQ(countVoxels(executor(), cropped), 8 * 27 + 2 * 16);

  const Stroke dab{.radius = 1, .points = {{2046, 2046, 1098}}};
  const Mask brushed = drawStrokes(executor(), volume, region, {&dab, 1});
  EXPECT_EQ(countVoxels(executor(), brushed), 16 * 16 * 16 + 7);
  EXPECT_EQ(boundsOf(executor(), brushed), (Box{{0, 0, 1084}, {2048, 2048, 16}}));
}

TEST_P(LargeVolume, IsFilteredClusteredAndViewed) {
  const Phases phases = findPhases(executor(), volume.values, {.k = 3});
  EXPECT_THAT(phases.centers, ElementsAre(0, 100, 200));
  EXPECT_EQ(phases.sizes[2], brightCubes + 1);
  EXPECT_THAT(valuesOf(crop(executor(), volume, {{2033, 2042, 1098}, {4, 1, 1}}).values),
              ElementsAre(100, 200, 100, 0));
  EXPECT_EQ(executor().download(
                makeCut(executor(), volume, {0, 1}, 0, Projection::maximum).depths)[6 * shape[0] + 6],
            1099);
  EXPECT_LE(std::ssize(reduceValues(executor(), volume, chooseCells(volume, 1 << 20), 0, 1)), 1 << 20);

  for (const bool median : {true, false}) {
    const Array smoothed =
        (median ? medianFilter(executor(), volume, 1) : gaussianFilter(executor(), volume, 0.5, false))
            .values;
    EXPECT_EQ(smoothed.bytes().size(), voxelCount(shape));
    EXPECT_EQ(valueAt(smoothed, {2034, 2042, 1090}), median ? 100 : 149);
    EXPECT_EQ(valueAt(smoothed, {2038, 2038, 1094}), 0);
  }
}

}  // namespace
}  // namespace warplens::test
