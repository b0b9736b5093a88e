// Distance maps and local thickness.
#include "compute/distance/distance.hpp"

#include "compute/distance/thickness.hpp"
#include "tests/compute/distance_reference.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

/// The flag of a voxel outside `within`, beside 0 for the background and 1 for the foreground.
constexpr std::uint8_t leftOut = 2;

Doubles squaredDepthsOf(const Grid& grid, const Flags& flags) {
  Doubles squares = grid.squaresTo(flags, 0);
  for (std::size_t i = 0; i < flags.size(); ++i) squares[i] = flags[i] == 1 ? squares[i] : 0;
  return squares;
}

Doubles squaresOfLargestBalls(const Grid& grid, const Flags& flags) {
  const Doubles squares = squaredDepthsOf(grid, flags);
  Doubles largest = squares;
  std::vector<Shape> places(flags.size());
  for (Index i = 0; i < std::ssize(flags); ++i) places[i] = indicesOf(i, grid.shape);
  for (std::size_t i = 0; i < flags.size(); ++i) {
    for (std::size_t centre = 0; flags[i] == 1 && centre < flags.size(); ++centre) {
      if (squares[centre] > largest[i] && grid.squaredDistance(places[i], places[centre]) < squares[centre])
        largest[i] = squares[centre];
    }
  }
  return largest;
}

class Distances : public BackendTest {
 protected:
  using MakeMap = decltype(&distanceMap);

  /// What is left out is foreground and background in turn, which must make no difference.
  [[nodiscard]] Doubles mapOf(MakeMap make, const Grid& grid, const Flags& flags) const {
    Flags foreground = flags;
    Flags inside(flags.size());
    for (std::size_t i = 0; i < flags.size(); ++i) {
      inside[i] = flags[i] == leftOut ? 0 : 1;
      if (flags[i] == leftOut) foreground[i] = i % 2;
    }
    std::optional<Mask> within;
    if (std::ranges::count(flags, leftOut) > 0) within = toMask(executor(), grid.shape, inside);
    return valuesOf(make(executor(), toMask(executor(), grid.shape, foreground), grid.spacing, within));
  }

  static void expectRoots(const Doubles& found, const Doubles& squares, double factor) {
    ASSERT_EQ(found.size(), squares.size());
    for (std::size_t i = 0; i < found.size(); ++i) {
      const double expected = factor * std::sqrt(squares[i]);
      ASSERT_NEAR(found[i], expected, 3e-7 * expected) << "voxel " << i;
    }
  }

  void checkDistances(const Grid& grid, const Flags& flags) const {
    SCOPED_TRACE(grid);
    expectRoots(mapOf(distanceMap, grid, flags), squaredDepthsOf(grid, flags), 1);
  }

  void checkThickness(const Grid& grid, const Flags& flags) const {
    SCOPED_TRACE(grid);
    expectRoots(mapOf(localThickness, grid, flags), squaresOfLargestBalls(grid, flags), 2);
  }

  static Flags withBackground(Flags flags) {
    flags[flags.size() / 3] = 0;
    return flags;
  }
};

WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(Distances);

TEST_P(Distances, AreThoseToTheNearestBackground) {
  for (const Grid& grid : smallGrids()) {
    checkDistances(grid, withBackground(grid.lumps(0.01)));
    for (const double share : {0.0, 0.5, 0.99, 1.0})
      checkDistances(grid, withBackground(randomFlags(grid.shape, share)));
  }
}

TEST_P(Distances, AreRightOnLongLinesWithLittleBackground) {
  for (const Shape& shape :
       std::vector<Shape>{{2500, 3, 2}, {3, 2500, 2}, {2, 3, 17'000}, {150, 140, 3}, {3, 300, 200}}) {
    for (const Vector3& spacing : std::vector<Vector3>{{1, 1, 1}, {0.7, 0.31, 1.9}, {40, 0.1, 0.13}}) {
      for (const double share : {1.0, 0.9997})
        checkDistances({shape, spacing}, withBackground(randomFlags(shape, share)));
    }
  }
}

TEST_P(Distances, GiveTheThicknessOfTheLargestBallThatHasEachVoxel) {
  for (const Grid& grid : smallGrids()) {
    for (const double flipped : {0.0, 0.02}) checkThickness(grid, withBackground(grid.lumps(flipped)));
    for (const double share : {0.0, 0.995, 1.0})
      checkThickness(grid, withBackground(randomFlags(grid.shape, share)));
  }
  checkThickness({{1100, 3, 1}}, withBackground(randomFlags({1100, 3, 1}, 0.999)));
}

TEST_P(Distances, GiveTheThicknessAmongLargeBallsOfAnyVoxelSize) {
  for (const Shape& shape : std::vector<Shape>{{130, 90, 1}, {26, 23, 21}}) {
    for (const Vector3& spacing : std::vector<Vector3>{{1, 1, 1}, {0.7131, 0.3119, 1.0907}})
      checkThickness({shape, spacing}, withBackground(randomFlags(shape, 0.9995)));
  }
}

TEST_P(Distances, GiveAThickSlabItsThicknessAtOnce) {
  const Grid grid{{160, 150, 103}};
  const Flags slab = grid.flagsWhere([](const Shape& at) { return at[2] > 0 && at[2] < 102; });
  EXPECT_EQ(std::ranges::count(mapOf(localThickness, grid, slab), 102), 160 * 150 * 101);
}

TEST_P(Distances, IgnoreWhatIsOutsideTheRegion) {
  for (const Grid& grid : smallGrids()) {
    Flags flags = grid.lumps(0.01);
    const Flags outside = randomFlags(grid.shape, 0.4);
    for (std::size_t i = 0; i < flags.size(); ++i) flags[i] = outside[i] != 0 ? leftOut : flags[i];
    checkDistances(grid, withBackground(flags));
    checkThickness(grid, withBackground(flags));
  }
}

TEST_P(Distances, NeedBackgroundIfThereIsForeground) {
  const Grid grid{{3, 1, 1}};
  for (const MakeMap make : {distanceMap, localThickness}) {
    EXPECT_THAT(errorOf([&] { return mapOf(make, grid, {1, 1, 1}); }), mentions("no background"));
    EXPECT_THAT(errorOf([&] { return mapOf(make, grid, {leftOut, 1, 1}); }), mentions("no background"));
    EXPECT_EQ(mapOf(make, grid, Flags(3, leftOut)), Doubles(3, 0));
  }
}

TEST_P(Distances, CanBeStopped) {
  const Mask mask = toMask(executor(), {3, 1, 1}, {0, 1, 1});
  EXPECT_THROW(distanceMap(stopped(), mask, {1, 1, 1}), Cancelled);
  EXPECT_THROW(localThickness(stopped(), mask, {1, 1, 1}), Cancelled);
}

}  // namespace
}  // namespace warplens::test
