#include "compute/generate/generate.hpp"

#include <gmock/gmock.h>

#include <numeric>

#include "compute/core/random.hpp"
#include "compute/hysteresis/hysteresis.hpp"
#include "compute/kmeans/kmeans.hpp"
#include "tests/support/backend_test.hpp"

namespace warplens::test {
namespace {

using testing::AllOf;
using testing::DoubleNear;
using testing::Each;
using testing::FieldsAre;
using testing::Ge;
using testing::Lt;
using testing::Pointwise;

WARPLENS_TEST_ON_BOTH_BACKENDS(Generate);

constexpr Index many = 200'000;

double meanOf(const Doubles& values) {
  return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

double covarianceOf(const Doubles& a, const Doubles& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0) / static_cast<double>(a.size()) -
         meanOf(a) * meanOf(b);
}

// From the test vectors of Random123, by the authors of Philox.
TEST(Philox, GivesItsPublishedAnswers) {
  constexpr std::uint64_t ones = ~std::uint64_t{0};
  EXPECT_THAT(Random{}[0].bits, FieldsAre(0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8));
  EXPECT_THAT((Random{ones, ones}[ones].bits), FieldsAre(0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd));
  EXPECT_THAT((Random{0x299f31d0a4093822, 0x0370734413198a2e}[0x85a308d3243f6a88].bits),
              FieldsAre(0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1));
}

TEST(Philox, NeverGivesAUniformOfOne) {
  constexpr Draw highest{{~0U, ~0U, ~0U, ~0U}};
  EXPECT_LT(highest.uniform(), 1);
  EXPECT_LT(highest.fineUniform(), 1);
  EXPECT_EQ(highest.below(10), 9);
  EXPECT_TRUE(std::isfinite(Draw{}.normal()));
}

TEST_P(Generate, GivesTheNumbersOfTheCpuAtAnySize) {
  const Executor cpu(Device::cpu);
  const Doubles uniform = hostValues(generateUniform(cpu, awkwardSizes.back(), 2, 9).columns[1].values);
  for (const Index size : awkwardSizes) {
    EXPECT_EQ(valuesOf(generateUniform(executor(), size, 2, 9).columns[1].values),
              Doubles(uniform.begin(), uniform.begin() + size));
  }
  EXPECT_EQ(valuesOf(generatePairs(executor(), 1000, 77, 9).columns[0].values),
            hostValues(generatePairs(cpu, 1000, 77, 9).columns[0].values));
  EXPECT_THAT(valuesOf(generateVessels(executor(), {30, 20, 25}, 9).values),
              Pointwise(DoubleNear(1e-5), hostValues(generateVessels(cpu, {30, 20, 25}, 9).values)));
}

TEST_P(Generate, NormalHasItsMeanAndDeviation) {
  const Doubles values = valuesOf(generateNormal(executor(), many, 1).columns[0].values);
  EXPECT_NEAR(meanOf(values), 100, 0.3);
  EXPECT_NEAR(std::sqrt(covarianceOf(values, values)), 30, 0.2);
  const auto withinOne =
      std::ranges::count_if(values, [](double value) { return std::abs(value - 100) < 30; });
  EXPECT_NEAR(static_cast<double>(withinOne) / many, 0.6827, 0.005);
}

TEST_P(Generate, ColumnsAndSeedsAreIndependent) {
  const Table table = generateUniform(executor(), many, 2, 1);
  const Doubles x = valuesOf(table.columns[0].values);
  EXPECT_THAT(x, Each(AllOf(Ge(0), Lt(1))));
  EXPECT_NEAR(covarianceOf(x, x), 1.0 / 12, 1e-3);
  EXPECT_NEAR(covarianceOf(x, valuesOf(table.columns[1].values)), 0, 1e-3);
  EXPECT_NEAR(covarianceOf(x, valuesOf(generateNoise(executor(), {many, 1, 1}, 2).values)), 0, 1e-3);
}

TEST_P(Generate, IdsAndBitsAreFair) {
  const Doubles ids = valuesOf(generatePairs(executor(), many, 5, 1).columns[1].values);
  for (int id = 0; id < 5; ++id)
    EXPECT_NEAR(static_cast<double>(std::ranges::count(ids, id)), many / 5.0, 800);
  EXPECT_NEAR(meanOf(valuesOf(generateBits(executor(), many, 3, 1).columns[2].values)), 0.5, 0.005);
}

TEST_P(Generate, BlobsHaveADeviationOfOne) {
  const Table table = generateBlobs(executor(), many, 3, 4, 1000, 1);
  EXPECT_NEAR(kmeans(executor(), table.columns, {.k = 4}).inertia / many, 3, 0.03);
}

TEST_P(Generate, PorousIsItsWavesPlusALittleNoise) {
  constexpr Shape shape{40, 30, 20};
  Doubles noise = valuesOf(generatePorous(executor(), shape, 1).values);
  for (Index i = 0; i < std::ssize(noise); ++i) {
    const Shape voxel = voxelAt(i, shape);
    const auto wave = [&](double first, int firstAxis, double second, int secondAxis) {
      return std::sin(first * static_cast<double>(voxel.at(firstAxis))) *
             std::cos(second * static_cast<double>(voxel.at(secondAxis)));
    };
    noise[i] -= 0.45 + 0.15 * (wave(0.11, 0, 0.07, 1) + wave(0.09, 1, 0.13, 2) + wave(0.05, 2, 0.08, 0));
  }
  EXPECT_THAT(noise, Each(DoubleNear(0.05, 0.05001)));
}

TEST_P(Generate, VesselsHaveFaintBranchesThatOnlyHysteresisKeeps) {
  const Segmentation found =
      hysteresis(executor(), generateVessels(executor(), {96, 96, 96}, 0), {.low = 0.3, .high = 0.8});
  EXPECT_GT(found.white, 1000);
  EXPECT_GT(found.foreground, 2 * found.white);
  EXPECT_LT(found.foreground, found.white + found.grey);
}

}  // namespace
}  // namespace warplens::test
