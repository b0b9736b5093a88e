#include "compute/distance/morphology.hpp"

#include "tests/compute/distance_reference.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

/// Spreading 1 dilates, and spreading 0 erodes.
Flags spreadFlag(const Grid& grid, Flags flags, std::uint8_t flag, double radius) {
  const Doubles squares = grid.squaresTo(flags, flag);
  for (std::size_t i = 0; i < flags.size(); ++i) {
    if (std::sqrt(squares[i]) <= radius * grid.shortestEdge()) flags[i] = flag;
  }
  return flags;
}

Flags closedWithPadding(const Grid& grid, const Flags& flags, double radius) {
  Grid padded = grid;
  Box inner{.shape = grid.shape};
  for (int axis = 0; axis < 3; ++axis) {
    if (grid.shape.at(axis) == 1) continue;
    inner.first.at(axis) = std::lround(radius * grid.shortestEdge() / grid.spacing.at(axis)) + 1;
    padded.shape.at(axis) += 2 * inner.first.at(axis);
  }
  const Flags inAir =
      padded.flagsWhere([&](const Shape& at) { return inner.contains(at) && flags[inner.placeOf(at)] != 0; });
  const Flags closed = spreadFlag(padded, spreadFlag(padded, inAir, 1, radius), 0, radius);
  return grid.flagsWhere(
      [&](const Shape& at) { return closed[voxelOf(inner.at(voxelOf(at, grid.shape)), padded.shape)] != 0; });
}

class Morphing : public BackendTest {
 protected:
  /// Whole words are compared, so that no bit past the last voxel may be set.
  void expectMask(const Mask& found, const Flags& expected) const {
    EXPECT_EQ(executor().download(found.words),
              executor().download(toMask(executor(), found.shape, expected).words));
  }

  void check(const Grid& grid, const Flags& flags, double radius) const {
    SCOPED_TRACE(testing::Message() << grid << "radius " << radius);
    const Mask mask = toMask(executor(), grid.shape, flags);
    const auto apply = [&](Morphology operation) {
      return morph(executor(), mask, grid.spacing, operation, radius);
    };
    const Flags eroded = spreadFlag(grid, flags, 0, radius);
    const Flags dilated = spreadFlag(grid, flags, 1, radius);
    expectMask(apply(Morphology::erode), eroded);
    expectMask(apply(Morphology::dilate), dilated);
    expectMask(apply(Morphology::open), spreadFlag(grid, eroded, 1, radius));
    expectMask(apply(Morphology::close), spreadFlag(grid, dilated, 0, radius));
  }
};

WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(Morphing);

TEST_P(Morphing, UsesAllOffsetsNoLongerThanTheRadius) {
  for (const Grid& grid : smallGrids()) {
    for (const double radius : {0.0, 1.0, 2.5, 5.0}) check(grid, grid.lumps(0.003), radius);
    for (const double share : {0.0, 1.0}) check(grid, randomFlags(grid.shape, share), 3);
  }
}

TEST_P(Morphing, TakesLargeRadii) {
  for (const Grid& grid : std::vector<Grid>{{{9, 31, 29}}, {{1100, 3, 2}}, {{2, 1100, 2}, {3, 1, 1.5}}}) {
    for (const double radius : {13.0, 400.0, 1e30}) {
      for (const double share : {0.0, 0.0005, 0.9995}) check(grid, randomFlags(grid.shape, share), radius);
    }
  }
}

TEST_P(Morphing, KeepsAnOffsetThatOnlyRoundingPutsOutside) {
  const Mask first = toMask(executor(), {2, 1, 3}, {1, 0, 0, 0, 0, 0});
  const Vector3 spacing{0.1F, 1, 0.3F};
  expectMask(morph(executor(), first, spacing, Morphology::dilate, 3), {1, 1, 1, 0, 0, 0});
}

TEST_P(Morphing, ClosesWithAirAllRound) {
  for (const Grid& grid : smallGrids()) {
    for (const double radius : {0.0, 2.5}) {
      SCOPED_TRACE(testing::Message() << grid << "radius " << radius);
      const Flags flags = randomFlags(grid.shape, 0.1);
      expectMask(closeInAir(executor(), toMask(executor(), grid.shape, flags), grid.spacing, radius),
                 closedWithPadding(grid, flags, radius));
    }
  }
}

TEST_P(Morphing, RefusesRadiiThatItCannotUse) {
  const Mask mask = toMask(executor(), {2, 2, 2}, Flags(8, 1));
  EXPECT_THAT(errorOf([&] { morph(executor(), mask, {1, 1, 1}, Morphology::open, -1); }),
              mentions("negative"));
  EXPECT_THAT(errorOf([&] { closeInAir(executor(), mask, {1, 1, 1}, 1e9); }), mentions("radius", "smaller"));
}

}  // namespace
}  // namespace warplens::test
