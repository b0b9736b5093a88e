#include "compute/core/random.hpp"
#include "tests/compute/volume_reference.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

constexpr std::uint8_t black = 0;
constexpr std::uint8_t grey = 1;
constexpr std::uint8_t white = 2;

struct Settled {
  Flags foreground;
  Index rounds = 0;
  Index coinFlips = 0;

  bool operator==(const Settled&) const = default;
};

Settled voteInTurn(Flags classes, const Shape& shape, Connectivity connectivity, std::uint64_t seed) {
  Settled outcome;
  const auto flip = [&](Index voxel) {
    ++outcome.coinFlips;
    return Random{seed}[voxel].bits.x % 2 == 1 ? white : black;
  };
  const auto decide = [&](const Flags& before, Index voxel) {
    std::array<int, 3> votes{};
    for (const Index other : neighboursOf(voxel, shape, connectivity)) ++votes.at(before[other]);
    if (votes[white] != votes[black]) return votes[white] > votes[black] ? white : black;
    return votes[white] > 0 ? flip(voxel) : grey;
  };
  for (Flags before; std::exchange(before, classes) != classes;) {
    for (Index voxel = 0; voxel < std::ssize(classes); ++voxel) {
      if (before[voxel] == grey) classes[voxel] = decide(before, voxel);
    }
    outcome.rounds += static_cast<Index>(before != classes);
  }
  for (Index voxel = 0; voxel < std::ssize(classes); ++voxel)
    outcome.foreground.push_back((classes[voxel] == grey ? flip(voxel) : classes[voxel]) == white ? 1 : 0);
  return outcome;
}

class Voting : public BackendTest {
 protected:
  [[nodiscard]] Settled vote(const Flags& classes, const Shape& shape,
                             Connectivity connectivity = Connectivity::faces, std::uint64_t seed = 0) const {
    const Segmentation found = hysteresis(
        executor(), {shape, array(classes)},
        {.low = 1, .high = 1, .mode = HysteresisMode::vote, .connectivity = connectivity, .seed = seed});
    return {flagsOf(executor(), found.masks.foreground), found.rounds, found.coinFlips};
  }
};

WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(Voting);

TEST_P(Voting, MatchesRoundsTakenOneVoxelAtATime) {
  for (const Shape& shape : awkwardShapes) {
    for (const Connectivity connectivity : everyConnectivity) {
      for (const double greys : {1.0, 300.0}) {
        const Flags classes =
            sample<std::uint8_t>(voxelCount(shape), std::discrete_distribution<int>({1, greys, 1}), 3);
        EXPECT_EQ(vote(classes, shape, connectivity, 7), voteInTurn(classes, shape, connectivity, 7))
            << formatShape(shape) << ", " << static_cast<int>(connectivity);
      }
    }
  }
}

TEST_P(Voting, FollowsThinFrontsUntilTheyMeet) {
  for (const Shape& shape : {Shape{5, 3, 400}, {3001, 2, 1}, {70, 150, 1}}) {
    Flags classes(voxelCount(shape), grey);
    classes.front() = white;
    classes[classes.size() - 2] = black;
    for (const Connectivity connectivity : {Connectivity::faces, Connectivity::corners}) {
      EXPECT_EQ(vote(classes, shape, connectivity), voteInTurn(classes, shape, connectivity, 0))
          << formatShape(shape);
    }
  }
}

TEST_P(Voting, FlipsAFairCoinThatDependsOnTheSeedAlone) {
  constexpr Index voxels = 1'000'000;
  const auto heads = [&](const Shape& shape, std::uint64_t seed) {
    const Settled outcome = vote(Flags(voxels, grey), shape, Connectivity::faces, seed);
    EXPECT_EQ(std::tie(outcome.rounds, outcome.coinFlips), std::tuple(0, voxels));
    return outcome.foreground;
  };
  const Flags first = heads({100, 100, 100}, 1);
  const Flags second = heads({100, 100, 100}, 2);
  EXPECT_EQ(first, heads({1000, 1, 1000}, 1));

  // Each count is within four of its standard deviations, of 500, of a half.
  const auto agreements = [&](const Flags& other, Index shift) {
    Index count = 0;
    for (Index i = 0; i < voxels; ++i) count += first[i] == other[(i + shift) % voxels] ? 1 : 0;
    return static_cast<double>(count);
  };
  EXPECT_NEAR(agreements(Flags(voxels, 1), 0), voxels / 2.0, 2000);
  EXPECT_NEAR(agreements(second, 0), voxels / 2.0, 2000);
  for (const Index shift : {1, 64, 100, 10'000})
    EXPECT_NEAR(agreements(first, shift), voxels / 2.0, 2000) << shift;
}

TEST_P(Voting, SettlesTiesFairly) {
  Flags classes;
  for (int row = 0; row < 40'000; ++row) classes.insert(classes.end(), {black, grey, white});
  const Settled outcome = vote(classes, {3, 200, 200});
  EXPECT_EQ(std::tie(outcome.rounds, outcome.coinFlips), std::tuple(1, 40'000));
  EXPECT_NEAR(static_cast<double>(std::ranges::count(outcome.foreground, 1)), 60'000, 400);
}

}  // namespace
}  // namespace warplens::test
