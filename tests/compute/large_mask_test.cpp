// Distances among more voxels than 32 bits can count.
#include "compute/backend/primitives.hpp"
#include "compute/distance/distance.hpp"
#include "compute/distance/morphology.hpp"
#include "compute/distance/thickness.hpp"
#include "compute/split/split.hpp"
#include "tests/compute/distance_reference.hpp"
#include "tests/support/backend_test.hpp"

namespace warplens::test {
namespace {

/// A cube of 5 × 5 × 5 voxels in every 8 × 8 × 8. Threads join the middles of the cubes along z.
class LargeMask : public BackendTest {
 protected:
  static constexpr Shape shape{2048, 2048, 1040};
  static constexpr Vector3 spacing{1, 1, 1};
  static constexpr Index columns = Index{256} * 256;
  static constexpr Index cubes = columns * 130;

  void SetUp() override {
    BackendTest::SetUp();
    if (IsSkipped() || HasFatalFailure()) return;
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no thread changes the environment.
    if (!executor().onGpu() && std::getenv("WARPLENS_TEST_LARGE") == nullptr)
      GTEST_SKIP() << "takes minutes, and much memory";
    if (executor().onGpu() && cuda::gpu().memory < Index{70} << 30) GTEST_SKIP() << "needs a card of 80 GB";
    const Grid layer{{shape[0], shape[1], 8}};
    const auto inCube = [](Index along) { return along % 8 >= 1 && along % 8 <= 5; };
    const Mask pattern = toMask(executor(), layer.shape, layer.flagsWhere([&](const Shape& at) {
      return (inCube(at[0]) && inCube(at[1]) && inCube(at[2])) || (at[0] % 8 == 3 && at[1] % 8 == 3);
    }));
    mask = Mask::allocate(executor(), shape);
    for (Index first = 0; first < mask.words.size(); first += pattern.words.size())
      executor().copy(mask.words.data() + first, pattern.words.data(), pattern.words.size());
  }

  /// From the face of the last cube to its middle.
  [[nodiscard]] std::vector<float> lastRowOf(const Array& map) const {
    return executor().download(map.view().typed<float>() + voxelOf({2040, 2043, 1035}, shape), 4);
  }

  Mask mask;
};

WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(LargeMask);

TEST_P(LargeMask, IsMeasured) {
  EXPECT_EQ(lastRowOf(distanceMap(executor(), mask, spacing)), (std::vector<float>{0, 1, 2, 3}));
  EXPECT_EQ(lastRowOf(localThickness(executor(), mask, spacing)), (std::vector<float>{0, 6, 6, 6}));
}

TEST_P(LargeMask, IsMorphed) {
  const auto count = [&](Morphology operation, double radius) {
    return countOnes(executor(), morph(executor(), mask, spacing, operation, radius).words);
  };
  // Thanks to the thread, the ball of 33 voxels also fits a step above and below the middle.
  EXPECT_EQ(count(Morphology::erode, 2), 3 * cubes);
  EXPECT_EQ(count(Morphology::open, 2), (33 + 2 * 13) * cubes);
  EXPECT_EQ(count(Morphology::dilate, 20), voxelCount(shape));
}

TEST_P(LargeMask, IsSplit) {
  const Basins basins = findBasins(executor(), mask, spacing, Connectivity::faces);
  const Labeling apart = split(executor(), basins, 2);
  EXPECT_EQ(apart.count, cubes);
  EXPECT_EQ(executor().download(apart.ofRun.bytes.as<std::uint32_t>().data() + apart.runs.count, 1).front(),
            cubes);
  EXPECT_EQ(split(executor(), basins, 2.1).count, columns);
}

}  // namespace
}  // namespace warplens::test
