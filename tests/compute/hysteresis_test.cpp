#include "compute/hysteresis/hysteresis.hpp"

#include "tests/compute/volume_reference.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;

WARPLENS_TEST_ON_BOTH_BACKENDS(Hysteresis);

Doubles floodFill(const Doubles& values, const Shape& shape, const HysteresisParameters& parameters) {
  Doubles mask(values.size());
  Indices pending;
  const auto take = [&](Index voxel, double threshold) {
    if (mask[voxel] != 0 || !(values[voxel] > threshold)) return;
    mask[voxel] = 255;
    pending.push_back(voxel);
  };
  for (Index voxel = 0; voxel < std::ssize(values); ++voxel) take(voxel, parameters.high);

  while (!pending.empty()) {
    const Index voxel = pending.back();
    pending.pop_back();
    for (const Index other : neighboursOf(voxel, shape, parameters.connectivity)) take(other, parameters.low);
  }
  return mask;
}

Doubles classifyEach(Doubles values, const HysteresisParameters& parameters) {
  for (double& value : values) {
    const double level = value >= parameters.low ? 128 : 0;
    value = value > parameters.high ? 255 : level;
  }
  return values;
}

void expectExact(const Executor& executor, const Shape& shape, const Array& onHost,
                 const HysteresisParameters& parameters) {
  SCOPED_TRACE(testing::Message() << formatShape(shape) << " of " << nameOf(onHost.type()) << ", low "
                                  << parameters.low << ", " << static_cast<int>(parameters.connectivity));
  const Doubles values = hostValues(onHost);
  const Doubles classes = classifyEach(values, parameters);
  const Doubles mask =
      parameters.mode == HysteresisMode::classify ? classes : floodFill(values, shape, parameters);

  const Segmentation found = hysteresis(executor, {shape, toDevice(executor, onHost)}, parameters);
  EXPECT_EQ(hostValues(toHost(executor, paintMask(executor, found))), mask);
  EXPECT_EQ(std::tie(found.foreground, found.black, found.grey, found.white),
            std::tuple(std::ranges::count(mask, 255), std::ranges::count(classes, 0),
                       std::ranges::count(classes, 128), std::ranges::count(classes, 255)));
}

/// Around where noise starts to percolate, so that components are large and winding, and many are dropped.
double criticalLow(Connectivity connectivity) {
  if (connectivity == Connectivity::faces) return 0.688;
  return connectivity == Connectivity::edges ? 0.863 : 0.902;
}

TEST_P(Hysteresis, MatchesAFloodFillForEveryShape) {
  for (const Shape& shape : {Shape{1, 1, 1},
                             {200, 1, 1},
                             {1, 200, 1},
                             {1, 1, 200},
                             {2, 2, 50},
                             {3, 5, 40},
                             {31, 7, 5},
                             {32, 8, 4},
                             {33, 1, 9},
                             {63, 9, 6},
                             {64, 9, 6},
                             {65, 9, 6},
                             {1, 30, 30},
                             {130, 70, 1},
                             {71, 53, 47}}) {
    const Array noise = hostArray(uniformReals<float>(voxelCount(shape), 0, 1, voxelCount(shape)));
    for (const Connectivity connectivity : everyConnectivity) {
      for (const double low : {0.2, 0.55, criticalLow(connectivity)}) {
        expectExact(executor(), shape, noise, {.low = low, .high = 0.99, .connectivity = connectivity});
      }
    }
    expectExact(executor(), shape, noise, {.low = 0.25, .high = 0.75, .mode = HysteresisMode::classify});
  }
}

TEST_P(Hysteresis, MatchesAFloodFillWhileManyThreadsJoinOneComponent) {
  constexpr Shape shape{150, 130, 110};
  const Array noise = hostArray(uniformReals<float>(voxelCount(shape), 0, 1, 1));
  for (const Connectivity connectivity : everyConnectivity) {
    expectExact(executor(), shape, noise,
                {.low = criticalLow(connectivity), .high = 0.9999, .connectivity = connectivity});
  }
}

TEST_P(Hysteresis, JoinsExactlyTheNeighboursOfItsConnectivity) {
  constexpr Shape shape{3, 3, 3};
  for (Index strong = 0; strong < voxelCount(shape); ++strong) {
    for (Index weak = 0; weak < voxelCount(shape); ++weak) {
      std::vector<std::uint8_t> values(voxelCount(shape));
      values[weak] = 1;
      values[strong] = 2;
      for (const Connectivity connectivity : everyConnectivity) {
        expectExact(executor(), shape, hostArray(values),
                    {.low = 0, .high = 1, .connectivity = connectivity});
      }
    }
  }
}

TEST_P(Hysteresis, FollowsOnePathThroughTheWholeVolume) {
  // Columns along z, joined at the top and the bottom in turn; the only strong voxel is at the far end.
  constexpr Shape shape{201, 1, 2000};
  std::vector<std::uint8_t> values(voxelCount(shape));
  for (Index i = 0; i < std::ssize(values); ++i) {
    const Index x = i % shape[0];
    values[i] = x % 2 == 0 || i / shape[0] == (x % 4 == 1 ? 0 : shape[2] - 1) ? 1 : 0;
  }
  const Index length = std::ranges::count(values, 1);
  values.back() = 2;
  EXPECT_EQ(hysteresis(executor(), {shape, array(values)}, {.low = 0, .high = 1}).foreground, length);
}

TEST_P(Hysteresis, ComparesTrueValuesForEveryType) {
  constexpr Shape shape{37, 11, 5};
  forEachScalarType([&]<class T>(T) {
    for (const Rescale rescale : {Rescale{}, {0.1, -7}, {-3, 2}}) {
      const Array values = hostArray(anyValues<T>(voxelCount(shape), 4), rescale);
      Doubles sorted = hostValues(values);
      std::ranges::sort(sorted);
      for (const auto mode : {HysteresisMode::connected, HysteresisMode::classify}) {
        expectExact(executor(), shape, values, {sorted[1300], sorted[2000], mode});
        expectExact(executor(), shape, values, {-1e30, 1e30, mode});
      }
    }
  });
}

TEST_P(Hysteresis, DoesNotRoundAThresholdToFloat32) {
  // As a float32, 0.1 is a little more than 0.1, and 0.7 a little less than 0.7.
  const Volume volume{{2, 1, 1}, array<float>({0.1F, 0.7F})};
  const auto classes = [&](double threshold) {
    return valuesOf(paintMask(
        executor(), hysteresis(executor(), volume, {threshold, threshold, HysteresisMode::classify})));
  };
  EXPECT_THAT(classes(0.1), ElementsAre(255, 255));
  EXPECT_THAT(classes(0.7), ElementsAre(0, 0));
}

TEST_P(Hysteresis, IsNotCarriedByAMissingVoxelOrOneThatEqualsLow) {
  const Volume volume{{7, 1, 1}, array(Doubles{2, notANumber, 2, infinity, 1, 2, -infinity})};
  const Segmentation found = hysteresis(executor(), volume, {.low = 1, .high = 3});
  EXPECT_THAT(valuesOf(paintMask(executor(), found)), ElementsAre(0, 0, 255, 255, 0, 0, 0));
  EXPECT_EQ(std::tie(found.black, found.grey, found.white, found.missing), std::tuple(2, 4, 1, 1));
}

TEST_P(Hysteresis, RefusesLowAboveHighAndCanBeCancelled) {
  const Volume volume{{1, 1, 1}, array(Doubles{1})};
  EXPECT_THAT(errorOf([&] { hysteresis(executor(), volume, {.low = 2, .high = 1}); }), mentions("[low]"));
  EXPECT_THROW(hysteresis(stopped(), volume, {}), Cancelled);
}

TEST_P(Hysteresis, FindsDarkObjectsAsTheBrightOnesOfTheNegatedValues) {
  constexpr Shape shape{37, 11, 5};
  forEachScalarType([&]<class T>(T) {
    const Array values = hostArray(anyValues<T>(voxelCount(shape), 5), {0.5, 3});
    Doubles negated = hostValues(values);
    for (double& value : negated) value = -value;
    Doubles sorted = negated;
    std::ranges::sort(sorted);
    const HysteresisParameters bright{sorted[1300], sorted[2000]};
    for (const auto mode : {HysteresisMode::connected, HysteresisMode::classify}) {
      const Segmentation found =
          hysteresis(executor(), {shape, toDevice(executor(), values)},
                     {.low = -bright.high, .high = -bright.low, .mode = mode, .dark = true});
      EXPECT_EQ(valuesOf(paintMask(executor(), found)), mode == HysteresisMode::classify
                                                            ? classifyEach(negated, bright)
                                                            : floodFill(negated, shape, bright));
    }
  });
  const Segmentation found = hysteresis(executor(), {{3, 1, 1}, array(Doubles{0, notANumber, 1})},
                                        {.low = 0.5, .high = 2, .dark = true});
  EXPECT_THAT(valuesOf(paintMask(executor(), found)), ElementsAre(255, 0, 0));
}

TEST_P(Hysteresis, CleansUpOnlyTheWhiteWhenClassifying) {
  const Volume volume{{6, 1, 1}, array(Doubles{2, 1, 0, 2, 2, 1})};
  const Segmentation found =
      hysteresis(executor(), volume,
                 {.low = 0.5, .high = 1.5, .mode = HysteresisMode::classify, .cleanUp = {.minVoxels = 2}});
  EXPECT_THAT(valuesOf(paintMask(executor(), found)), ElementsAre(0, 128, 0, 255, 255, 128));
  EXPECT_EQ(std::tie(found.foreground, found.white), std::tuple(2, 3));
}

}  // namespace
}  // namespace warplens::test
