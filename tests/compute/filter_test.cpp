#include "compute/filter/filter.hpp"

#include <numeric>

#include "tests/compute/volume_reference.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::IsNan;
using testing::Pointwise;

WARPLENS_TEST_ON_BOTH_BACKENDS(Filter);

/// Calls `visit(value, step)` for the box of voxels around one, repeating those on the faces.
template <class Visit>
void visitAround(const Doubles& values, const Shape& shape, Index voxel, const Shape& reach,
                 const Visit& visit) {
  const Shape sides{2 * reach[0] + 1, 2 * reach[1] + 1, 2 * reach[2] + 1};
  for (Index i = 0; i < voxelCount(sides); ++i) {
    Shape step = indicesOf(i, sides);
    Shape at = indicesOf(voxel, shape);
    for (int axis = 0; axis < 3; ++axis) {
      step.at(axis) -= reach.at(axis);
      at.at(axis) = std::clamp<Index>(at.at(axis) + step.at(axis), 0, shape.at(axis) - 1);
    }
    visit(values[voxelOf(at, shape)], step);
  }
}

Doubles sortedMedians(const Doubles& values, const Shape& shape, Index radius) {
  Doubles medians = values;
  for (Index voxel = 0; voxel < std::ssize(values); ++voxel) {
    Doubles around;
    visitAround(values, shape, voxel, {radius, radius, radius}, [&](double value, const Shape&) {
      if (!std::isnan(value)) around.push_back(value);
    });
    std::ranges::sort(around);
    if (!std::isnan(values[voxel])) medians[voxel] = around[(around.size() - 1) / 2];
  }
  return medians;
}

/// With the whole 3D kernel at once.
Doubles convolved(const Doubles& values, const Shape& shape, const Vector3& sigmas) {
  Doubles blurred(values.size());
  const Shape reach{std::lround(4 * sigmas[0]), std::lround(4 * sigmas[1]), std::lround(4 * sigmas[2])};
  for (Index voxel = 0; voxel < std::ssize(values); ++voxel) {
    double weights = 0;
    visitAround(values, shape, voxel, reach, [&](double value, const Shape& step) {
      const Vector3 far = toVector(step);
      const double weight =
          std::exp(-std::pow(std::hypot(far[0] / sigmas[0], far[1] / sigmas[1], far[2] / sigmas[2]), 2) / 2);
      blurred[voxel] += weight * value;
      weights += weight;
    });
    blurred[voxel] /= weights;
  }
  return blurred;
}

TEST_P(Filter, TakesTheMedianOfEveryTypeAndKeepsThatType) {
  forEachScalarType([&]<class T>(T) {
    for (const Shape& shape : {Shape{9, 7, 6}, {12, 9, 1}, {1, 5, 3}}) {
      const Array values = hostArray(anyValues<T>(voxelCount(shape), 1), {-2, 5});
      for (const int radius : {1, 2}) {
        const Volume filtered = medianFilter(executor(), {shape, toDevice(executor(), values)}, radius);
        EXPECT_EQ(filtered.values.type(), values.type());
        EXPECT_EQ(valuesOf(filtered.values), sortedMedians(hostValues(values), shape, radius))
            << nameOf(values.type());
      }
    }
  });
}

TEST_P(Filter, LeavesMissingVoxelsOutOfTheMedian) {
  constexpr Shape shape{11, 6, 5};
  Doubles values = uniformReals<double>(voxelCount(shape), -1, 1, 2);
  for (double& value : values) value = std::abs(value) < 0.3 ? notANumber : value;
  values[7] = infinity;
  EXPECT_THAT(valuesOf(medianFilter(executor(), {shape, array(values)}, 1).values),
              Pointwise(testing::NanSensitiveDoubleEq(), sortedMedians(values, shape, 1)));
}

TEST_P(Filter, BlursRoundlyInTheWorldAndRoundsIntegersBack) {
  constexpr Shape shape{13, 8, 6};
  forEachScalarType([&]<class T>(T) {
    const Array values = hostArray(anyValues<T>(voxelCount(shape), 3));
    const Doubles before = hostValues(values);
    const Doubles expected = convolved(before, shape, {0.9, 0.6, 0.45});
    const double error = (std::ranges::max(before) - std::ranges::min(before)) * 1e-6;
    const Volume volume{shape, toDevice(executor(), values), {.spacing = {2, 3, 4}}};
    const Volume rounded = gaussianFilter(executor(), volume, 0.9, false);
    EXPECT_EQ(rounded.values.type(), values.type());
    EXPECT_THAT(valuesOf(rounded.values),
                Pointwise(DoubleNear(error + (std::is_integral_v<T> ? 0.5 : 0)), expected));
    EXPECT_THAT(valuesOf(gaussianFilter(executor(), volume, 0.9, true).values),
                Pointwise(DoubleNear(error), expected));
  });
}

TEST_P(Filter, BlursNoMissingVoxelIntoItsNeighboursAndNoIntegerOutOfRange) {
  EXPECT_THAT(valuesOf(gaussianFilter(executor(), {{4, 1, 1}, array(Doubles{0.3, notANumber, 0.3, infinity})},
                                      2, false)
                           .values),
              ElementsAre(0.3, IsNan(), 0.3, infinity));
  const std::vector<std::int64_t> most(3, std::numeric_limits<std::int64_t>::max());
  EXPECT_THAT(valuesOf(gaussianFilter(executor(), {{1, 3, 1}, array(most)}, 1, false).values),
              testing::Each(0x1p63));
}

TEST_P(Filter, BlursAcrossItsSlabs) {
  // Each slice is of one value, and four of them fill a slab.
  constexpr Shape shape{2048, 2048, 5};
  const Doubles levels{0, 40, 250, 10, 200};
  Flags values;
  for (const double level : levels)
    values.insert(values.end(), shape[0] * shape[1], static_cast<std::uint8_t>(level));
  const Array blurred =
      toHost(executor(), gaussianFilter(executor(), {shape, array(values)}, 0.6, false).values);
  const Doubles expected = convolved(levels, {1, 1, 5}, {0.6, 0.6, 0.6});
  for (Index z = 0; z < shape[2]; ++z)
    EXPECT_EQ(blurred.view().value(voxelOf({2047, 5, z}, shape)), std::round(expected[z]));
}

TEST_P(Filter, CropsInPlaceInTheWorldAndPutsTheCropBack) {
  std::vector<std::uint16_t> values(24);
  std::iota(values.begin(), values.end(), 1);
  const Volume whole{
      {4, 3, 2},
      array(values),
      {.spacing = {2, 1, 5}, .origin = {1, 1, 1}, .direction = {{{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}}};
  const Volume part = crop(executor(), whole, {{1, 1, 1}, {2, 2, 1}});
  EXPECT_THAT(valuesOf(part.values), ElementsAre(18, 19, 22, 23));
  EXPECT_THAT(part.geometry.origin, ElementsAre(-1, 2, 6));

  const Volume back = uncrop(executor(), part);
  Doubles expected(24);
  for (const int value : {18, 19, 22, 23}) expected[value - 1] = value;
  EXPECT_EQ(valuesOf(back.values), expected);
  EXPECT_EQ(std::tie(back.shape, back.geometry), std::tie(whole.shape, whole.geometry));
  EXPECT_EQ(crop(executor(), whole, whole.box()).values.id(), whole.values.id());
}

}  // namespace
}  // namespace warplens::test
