#include "compute/phases/phases.hpp"

#include "compute/phases/otsu.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;

WARPLENS_TEST_ON_BOTH_BACKENDS(VoxelClasses);

/// Of the values in (low, high], about their mean.
double squaresBetween(const Doubles& values, double low, double high) {
  long double count = 0;
  long double sum = 0;
  long double squares = 0;
  for (const double value : values) {
    if (value <= low || value > high) continue;
    ++count;
    sum += value;
    squares += static_cast<long double>(value) * value;
  }
  return count > 0 ? static_cast<double>(squares - sum * sum / count) : 0;
}

double squaresOfThree(const Doubles& values, double first, double second) {
  return squaresBetween(values, -infinity, first) + squaresBetween(values, first, second) +
         squaresBetween(values, second, infinity);
}

TEST_P(VoxelClasses, AreTheBestOfAllSplits) {
  const auto numbers = sample<std::uint8_t>(3000, std::negative_binomial_distribution(3, 0.2), 1);
  const Doubles values(numbers.begin(), numbers.end());
  double least = infinity;
  for (int first = 0; first < 60; ++first) {
    for (int second = first + 1; second < 60; ++second)
      least = std::min(least, squaresOfThree(values, first, second));
  }
  const ValueClasses classes = otsuClasses(executor(), array(numbers), 3);
  ASSERT_EQ(classes.thresholds.size(), 2);
  EXPECT_DOUBLE_EQ(squaresOfThree(values, classes.thresholds[0], classes.thresholds[1]), least);
  EXPECT_NEAR(findPhases(executor(), array(numbers), {.k = 3}).inertia, least, least * 1e-12);
}

TEST_P(VoxelClasses, AreFewerWhereThereAreFewValues) {
  const ValueClasses two = otsuClasses(executor(), array(Doubles{0, 0, 10, notANumber}), 3);
  EXPECT_THAT(two.thresholds, ElementsAre(5));
  EXPECT_THAT(two.sizes, ElementsAre(2, 1));
  EXPECT_THAT(otsuClasses(executor(), array(Doubles{7, 7}), 3).means, ElementsAre(7));
  EXPECT_THAT(otsuClasses(executor(), array(Doubles{notANumber}), 3).means, ElementsAre());
}

TEST_P(VoxelClasses, ConvergeToMeansThatEachVoxelIsNearestTo) {
  forEachScalarType([&]<class T>(T) {
    const Array onHost = hostArray(anyValues<T>(5003, 6), {-0.25, 1e3});
    const Doubles values = hostValues(onHost);
    const Array voxels = toDevice(executor(), onHost);
    const Phases phases = findPhases(executor(), voxels, {.k = 4, .tolerance = 0});
    EXPECT_TRUE(phases.converged && std::ranges::is_sorted(phases.centers));
    const Doubles labels = valuesOf(paintPhases(executor(), voxels, phases));
    std::array<long double, 4> sums{};
    Indices sizes(4);
    for (std::size_t i = 0; i < values.size(); ++i) {
      const auto nearest =
          std::ranges::min_element(phases.centers, {},
                                   [&](double center) { return std::abs(center - values[i]); }) -
          phases.centers.begin();
      ASSERT_EQ(labels[i], nearest) << nameOf(onHost.type());
      sums.at(nearest) += values[i];
      ++sizes[nearest];
    }
    EXPECT_EQ(phases.sizes, sizes);
    const double error = (phases.centers.back() - phases.centers.front()) * 1e-12;
    for (int phase = 0; phase < 4; ++phase)
      EXPECT_NEAR(phases.centers[phase], static_cast<double>(sums.at(phase) / sizes[phase]), error);
  });
}

TEST_P(VoxelClasses, PartValuesThatAnOutlierSqueezesIntoOneBin) {
  const Array values = array(Doubles{-3e38, 1, 2, 11, 12, notANumber, 1e30});
  const Phases phases = findPhases(executor(), values, {.k = 4, .tolerance = 0});
  EXPECT_THAT(phases.centers, ElementsAre(-3e38, DoubleNear(1.5, 1e-9), DoubleNear(11.5, 1e-9), 1e30));
  EXPECT_THAT(valuesOf(paintPhases(executor(), values, phases)), ElementsAre(0, 1, 1, 2, 2, 255, 3));
  EXPECT_EQ(phases.missing, 1);
}

TEST_P(VoxelClasses, ConvergeThoughAHotVoxelSwampsTheVariance) {
  Doubles values = sample<double>(9000, std::normal_distribution(), 1);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] += i % 9 == 0 ? 20 : 0;
  values.push_back(1e30);
  EXPECT_THAT(findPhases(executor(), array(values), {.k = 3}).sizes, ElementsAre(8000, 1000, 1));
}

TEST_P(VoxelClasses, RefuseWhatHasNoAnswer) {
  const auto failure = [&](const Doubles& values, int k) {
    return errorOf([&] { findPhases(executor(), array(values), {.k = k}); });
  };
  EXPECT_THAT(failure({0.1, 0.7, 0.1, 0.7, 0.1}, 3), mentions("[k]", "fewer distinct"));
  EXPECT_THAT(failure({5, 5}, 2), mentions("[k]", "fewer distinct"));
  EXPECT_THAT(failure({1, infinity}, 1), mentions("1 infinite voxel"));
  EXPECT_THAT(failure({notANumber}, 1), mentions("every voxel is missing"));
  EXPECT_THAT(failure({1, 2}, 256), mentions("[k]", "at most 255"));
}

}  // namespace
}  // namespace warplens::test
