#include "app/analyses/support/fit_thresholds.hpp"

#include "tests/support/data.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

struct Phase {
  double share = 0;
  double value = 0;
};

/// The phases follow one another, with noise of that deviation on them.
Doubles voxelsOf(const std::vector<Phase>& phases, double noise) {
  constexpr Index count = 200'000;
  Doubles voxels = sample<double>(count, std::normal_distribution(), 1);
  auto voxel = voxels.begin();
  for (const auto& [share, value] : phases) {
    for (const auto end = voxel + std::lround(share * count); voxel != end; ++voxel)
      *voxel = value + *voxel * noise;
  }
  return voxels;
}

/// The share of the voxels that pass the weaker threshold, and the stronger.
std::pair<double, double> sharesFound(const Doubles& voxels, bool dark = false) {
  const Interval fitted = analyses::fitThresholds(Executor(Device::cpu), hostArray(voxels), dark);
  const auto sharePast = [&](double threshold) {
    const auto passes = [&](double value) { return dark ? value < threshold : value > threshold; };
    return static_cast<double>(std::ranges::count_if(voxels, passes)) / static_cast<double>(voxels.size());
  };
  return {sharePast(dark ? fitted.high : fitted.low), sharePast(dark ? fitted.low : fitted.high)};
}

auto isAbout(double share) {
  return testing::Pair(testing::DoubleNear(share, share * 0.05),
                       testing::AllOf(testing::Gt(share / 2), testing::Lt(share * 1.02)));
}

TEST(FittedThresholds, FindTheBrighterOfTwoPhasesInAnyProportion) {
  for (const double share : {0.02, 0.22, 0.5, 0.9})
    EXPECT_THAT(sharesFound(voxelsOf({{1 - share, 60}, {share, 160}}, 14)), isAbout(share));
}

TEST(FittedThresholds, FindTheOutermostOfThreePhases) {
  const Doubles voxels = voxelsOf({{0.25, -1000}, {0.6, 40}, {0.15, 700}}, 60);
  EXPECT_THAT(sharesFound(voxels), isAbout(0.15));
  EXPECT_THAT(sharesFound(voxels, true), isAbout(0.25));
}

TEST(FittedThresholds, FindSparseObjectsWhetherBrightOrDark) {
  EXPECT_THAT(sharesFound(voxelsOf({{0.998, 100}, {0.002, 200}}, 8)), isAbout(0.002));
  EXPECT_THAT(sharesFound(voxelsOf({{0.998, 200}, {0.002, 100}}, 8), true), isAbout(0.002));
}

TEST(FittedThresholds, HeedNeitherAHotVoxelNorPadding) {
  Doubles voxels = voxelsOf({{0.78, 60}, {0.22, 160}}, 14);
  voxels.front() = 1e30;
  EXPECT_THAT(sharesFound(voxels), isAbout(0.22));

  voxels = voxelsOf({{0.2, 0}, {0.2, 60}, {0.6, 160}}, 10);
  std::fill_n(voxels.begin(), voxels.size() / 5, -200);
  EXPECT_THAT(sharesFound(voxels, true), isAbout(0.4));
}

TEST(FittedThresholds, FindAMaskItselfAndNothingInAConstantVolume) {
  for (const double share : {0.0005, 0.3})
    EXPECT_THAT(sharesFound(voxelsOf({{1 - share, 0}, {share, 255}}, 0)), testing::Pair(share, share));
  EXPECT_THAT(sharesFound(voxelsOf({{1, 7}}, 0)), testing::Pair(0, 0));
}

TEST(FittedThresholds, TakeClippedNoiseForNoPhase) {
  Doubles voxels = voxelsOf({{0.85, 12}, {0.15, 150}}, 10);
  // Thin objects are mostly edge, and so have every value and no peak.
  for (std::size_t i = 0; i < 30'000; ++i)
    voxels[voxels.size() - 1 - i] = 230 - 150 * std::sqrt(static_cast<double>(i) / 30'000);
  for (double& voxel : voxels) voxel = std::max(0.0, std::round(voxel));
  EXPECT_THAT(sharesFound(voxels), isAbout(0.15));
}

TEST(FittedThresholds, FindSparseObjectsOnABackgroundThatIsPartlyClipped) {
  for (const double ground : {-4, 0, 3, 6, 12}) {
    Doubles voxels = voxelsOf({{0.995, ground}, {0.005, 100}}, 6);
    for (double& voxel : voxels) voxel = std::max(0.0, std::round(voxel));
    EXPECT_THAT(sharesFound(voxels), isAbout(0.005)) << ground;
    for (double& voxel : voxels) voxel = 255 - voxel;
    EXPECT_THAT(sharesFound(voxels, true), isAbout(0.005)) << ground;
  }
}

TEST(FittedThresholds, FindSparseObjectsInAPaddedScan) {
  Doubles voxels = voxelsOf({{0.995, 40}, {0.005, 940}}, 25);
  std::fill_n(voxels.begin(), voxels.size() / 3, -2000);
  EXPECT_THAT(sharesFound(voxels), isAbout(0.005));
}

TEST(FittedThresholds, TakeLowBumpsForOnePhase) {
  EXPECT_THAT(sharesFound(voxelsOf({{0.96, 0}, {0.02, 170}, {0.02, 222}}, 18)), isAbout(0.04));
}

TEST(FittedThresholds, TakeTheTwoHeapsOfABlurredEdgeForNoPhase) {
  EXPECT_THAT(sharesFound(voxelsOf({{0.8, 30}, {0.022, 82}, {0.022, 148}, {0.156, 200}}, 5)), isAbout(0.178));
  // With no mirror image, it is a phase.
  EXPECT_THAT(sharesFound(voxelsOf({{0.822, 30}, {0.022, 148}, {0.156, 200}}, 5)), isAbout(0.156));
}

TEST(FittedThresholds, FindFaintObjectsBesideBrightOnes) {
  EXPECT_THAT(sharesFound(voxelsOf({{0.988, 100}, {0.004, 260}, {0.004, 900}, {0.004, 2000}}, 15)),
              isAbout(0.012));
}

TEST(FittedThresholds, FindAPhaseThatFillsNearlyAllOrOverlapsAnother) {
  EXPECT_NEAR(sharesFound(voxelsOf({{0.995, 160}, {0.005, 60}}, 12)).first, 0.995, 0.001);
  EXPECT_NEAR(sharesFound(voxelsOf({{0.5, 90}, {0.5, 110}}, 15)).first, 0.5, 0.02);
}

}  // namespace
}  // namespace warplens::test
