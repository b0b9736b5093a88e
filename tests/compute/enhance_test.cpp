#include <numeric>

#include "compute/filter/filter.hpp"
#include "compute/masks/connect.hpp"
#include "tests/compute/volume_reference.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;
using testing::NanSensitiveDoubleEq;
using testing::Pointwise;

WARPLENS_TEST_ON_BOTH_BACKENDS(Background);
WARPLENS_TEST_ON_BOTH_BACKENDS(Denoise);

Doubles topHatInTurn(Doubles values, const Shape& shape, const Shape& reach) {
  const Box window{{-reach[0], -reach[1], -reach[2]}, {2 * reach[0] + 1, 2 * reach[1] + 1, 2 * reach[2] + 1}};
  const Box whole{{}, shape};
  const auto leastAround = [&](const Doubles& from, double sign) {
    Doubles least(from.size(), notANumber);
    for (Index voxel = 0; voxel < std::ssize(from); ++voxel) {
      const auto [x, y, z] = indicesOf(voxel, shape);
      for (Index i = 0; i < voxelCount(window.shape); ++i) {
        const Shape step = window.at(i);
        const Index other = voxelOf(whole.nearestTo({x + step[0], y + step[1], z + step[2]}), shape);
        least[voxel] = std::fmin(least[voxel], sign * from[other]);
      }
    }
    return least;
  };
  std::ranges::transform(values, leastAround(leastAround(values, 1), -1), values.begin(), std::plus{});
  return values;
}

TEST_P(Background, IsTheOpeningByACubeInTheWorld) {
  for (const Shape& shape : {Shape{1, 1, 1}, {150, 1, 1}, {1, 20, 20}, {2, 3, 30}, {19, 10, 7}}) {
    Doubles values = uniformReals<double>(voxelCount(shape), -5, 5, 1);
    for (std::size_t i = 3; i < values.size(); i += 7) values[i] = notANumber;
    for (const Index radius : {1, 2, 4}) {
      const Volume found =
          subtractBackground(executor(), {shape, array(values)}, static_cast<double>(radius));
      EXPECT_THAT(valuesOf(found.values),
                  Pointwise(NanSensitiveDoubleEq(), topHatInTurn(values, shape, {radius, radius, radius})))
          << formatShape(shape) << ", " << radius;
    }
  }
  const Doubles values = uniformReals<double>(900, 0, 1, 2);
  EXPECT_EQ(
      valuesOf(
          subtractBackground(executor(), {{10, 10, 9}, array(values), {.spacing = {1, 0.5, 3}}}, 4).values),
      topHatInTurn(values, {10, 10, 9}, {2, 4, 0}));
}

TEST_P(Background, SpansTheWholeRangeOfEveryTypeUnderEitherSlope) {
  constexpr Shape shape{9, 8, 5};
  forEachScalarType([&]<class T>(T) {
    for (const double slope : {2.0, -0.5}) {
      const Array values = array(anyValues<T>(voxelCount(shape), 3), {slope, 7});
      const Doubles expected = topHatInTurn(valuesOf(values), shape, {1, 1, 1});
      EXPECT_THAT(valuesOf(subtractBackground(executor(), {shape, values}, 1).values),
                  Pointwise(testing::DoubleNear(std::ranges::max(expected) * 1e-7), expected))
          << nameOf(values.type());
    }
  });
  EXPECT_THAT(
      valuesOf(subtractBackground(executor(), {{3, 1, 1}, array<std::int8_t>({-128, 127, 0})}, 1e5).values),
      ElementsAre(0, 255, 128));
}

TEST_P(Background, LetsOneThresholdFindTouchingNuclei) {
  constexpr Shape shape{120, 72, 16};
  Doubles values = sample<double>(voxelCount(shape), std::normal_distribution(0.0, 12.0), 4);
  Flags nuclei(values.size());
  for (Index voxel = 0; voxel < std::ssize(values); ++voxel) {
    const auto [x, y, z] = toVector(indicesOf(voxel, shape));
    // A pair of balls that overlap, in each square of 24 voxels.
    nuclei[voxel] =
        std::hypot(std::abs(std::fmod(x, 24) - 12) - 4.5, std::fmod(y, 24) - 12, z - 8) < 5 ? 1 : 0;
    values[voxel] += 100 * nuclei[voxel] + 1.5 * x + 40 * std::sin(y / 25);
  }
  const Doubles even =
      valuesOf(subtractBackground(executor(), denoise(executor(), {shape, array(values)}), 7).values);
  Flags found(even.size());
  std::ranges::transform(even, found.begin(), [](double value) { return value > 60 ? 1 : 0; });
  const Mask mask =
      cleanUp(executor(), toMask(executor(), shape, found), Connectivity::faces, {.minVoxels = 5});
  EXPECT_EQ(labelComponents(executor(), mask, Connectivity::faces).count, 15);
  EXPECT_LT(
      std::inner_product(found.begin(), found.end(), nuclei.begin(), 0, std::plus{}, std::not_equal_to{}),
      std::ranges::count(nuclei, 1) / 100);
}

/// Tiles of 0 and 1.
Doubles chequers(const Shape& shape) {
  Doubles values(voxelCount(shape));
  for (Index voxel = 0; voxel < std::ssize(values); ++voxel) {
    const auto [x, y, z] = indicesOf(voxel, shape);
    values[voxel] = static_cast<double>((x / 13 + y / 13 + z / 13) % 2);
  }
  return values;
}

Doubles withNoise(Doubles values, double deviation) {
  std::ranges::transform(values,
                         sample<double>(std::ssize(values), std::normal_distribution(0.0, deviation), 5),
                         values.begin(), std::plus{});
  return values;
}

/// The root of the mean square, where both are finite.
double errorBetween(const Doubles& found, const Doubles& truth) {
  double squares = 0;
  for (std::size_t i = 0; i < found.size(); ++i)
    squares += std::isfinite(found[i]) ? std::pow(found[i] - truth[i], 2) : 0;
  return std::sqrt(squares / static_cast<double>(found.size()));
}

TEST_P(Denoise, FindsTheNoiseAndKeepsEdges) {
  for (const Shape& shape : {Shape{70, 30, 20}, {130, 60, 1}, {1, 65, 64}, {64, 1, 70}}) {
    const Doubles truth = chequers(shape);
    for (const double noise : {0.01, 0.15}) {
      const Volume found = denoise(executor(), {shape, array(withNoise(truth, noise))});
      // On a slice, no patch is like that at a tile's corner.
      EXPECT_LT(errorBetween(valuesOf(found.values), truth),
                (std::ranges::min(shape) > 1 ? 0.35 : 0.45) * noise)
          << formatShape(shape);
    }
    EXPECT_EQ(valuesOf(denoise(executor(), {shape, array(truth)}).values), truth);
  }
}

TEST_P(Denoise, MindsNeitherAnOffsetNorPaddingNorWildVoxels) {
  constexpr Shape shape{40, 30, 30};
  Doubles truth = chequers(shape);
  for (double& value : truth) value += 1e9;
  Doubles values = withNoise(truth, 0.1);
  for (std::size_t i = 0; i < values.size() / 2; ++i) values[i] = truth[i] = 0;
  for (std::size_t i = 5; i < values.size(); i += 97) values[i] = notANumber;
  values[30'000] = infinity;
  values[31'000] = truth[31'000] = 1e300;
  const Doubles found = valuesOf(denoise(executor(), {shape, array(values)}).values);
  EXPECT_LT(errorBetween(found, truth), 0.03);
  for (std::size_t i = 0; i < values.size(); ++i)
    ASSERT_EQ(std::fpclassify(found[i]), std::fpclassify(values[i]));
}

TEST_P(Denoise, GivesTheSameBitsAsTheCpuInEveryType) {
  forEachScalarType([&]<class T>(T) {
    const Shape shape = sizeof(T) == 2 ? Shape{67, 30, 1} : Shape{67, 9, 5};
    const Array values = hostArray(anyValues<T>(voxelCount(shape), 6), {-2, 1});
    const Volume found = denoise(executor(), {shape, toDevice(executor(), values), {.spacing = {1, 1, 2}}});
    EXPECT_EQ(found.values.type(), values.type());
    EXPECT_EQ(valuesOf(found.values),
              hostValues(denoise(Executor(Device::cpu), {shape, values, {.spacing = {1, 1, 2}}}).values));
    EXPECT_NE(valuesOf(found.values), hostValues(values));
  });
}

TEST_P(Denoise, HasNoSeamBetweenSlabs) {
  // The slices repeat, and are enough for two slabs.
  constexpr Shape shape{64, 64, 4200};
  constexpr Index period = Index{64} * 64 * 7;
  const auto pattern = uniformIntegers<std::int16_t>(period, 0, 99, 7);
  std::vector<std::int16_t> values(voxelCount(shape));
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = pattern[i % period];
  const auto found =
      executor().download(denoise(executor(), {shape, array(values)}).values.bytes().as<std::int16_t>());
  EXPECT_TRUE(std::equal(found.begin() + 2 * period, found.end() - period, found.begin() + period));
}

}  // namespace
}  // namespace warplens::test
