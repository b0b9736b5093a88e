#include "compute/regions/objects.hpp"

#include "compute/components/labels.hpp"
#include "compute/components/measure.hpp"
#include "compute/regions/pores.hpp"
#include "compute/split/split.hpp"
#include "tests/compute/volume_reference.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/in_shards.hpp"
#include "tests/support/memory_limit.hpp"

namespace warplens::test {
namespace {

/// It has the named parts of an answer, so that a failure says which of them differs.
using Findings = std::map<std::string, std::string>;

template <class... Values>
std::string packedText(const Values&... values) {
  const packing::Bytes bytes = packing::pack(std::tuple(values...));
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

Flags flagsWhere(const Shape& shape, const std::function<bool(Index, Index, Index)>& holds) {
  Flags flags(voxelCount(shape));
  for (Index i = 0; i < std::ssize(flags); ++i) flags[i] = std::apply(holds, indicesOf(i, shape)) ? 1 : 0;
  return flags;
}

/// It is one path, which runs along z and back many times.
constexpr Shape serpentShape{41, 3, 15};
Flags serpent() {
  return flagsWhere(serpentShape, [](Index x, Index y, Index z) {
    return y == 1 && (x % 2 == 0 || z == (x % 4 == 1 ? serpentShape[2] - 1 : 0));
  });
}

Findings findingsOf(const Executor& executor, const Volume& volume, const Labeling& objects,
                    const Region& region = {}) {
  Findings findings{{"count", packedText(objects.count)},
                    {"labels", bytesOf(executor, paintLabels(executor, objects))},
                    {"sizes", bytesOf(executor, Array(sizesOf(executor, objects)))}};
  for (const Column& column : measureObjects(executor, volume, objects, region).columns)
    findings[column.name] = bytesOf(executor, column.values);
  return findings;
}

class ShardedObjects : public BackendTest {
 protected:
  void expectSameInShards(const std::function<Findings(const Executor&)>& work) const {
    const Findings expected = work(executor());
    inShards(executor(), [&](const Executor& rank) {
      const Findings found = work(rank);
      for (const auto& [name, bytes] : expected) EXPECT_TRUE(found.at(name) == bytes) << name;
    });
  }

  [[nodiscard]] Mask randomMask(const Shape& shape, double share) const {
    return toMask(executor(), shape, randomFlags(shape, share));
  }

  [[nodiscard]] Volume noise(const Shape& shape, const Vector3& spacing = {1, 1, 1}) const {
    auto values = sample<float>(voxelCount(shape), std::uniform_real_distribution<float>(0, 1), 5);
    for (std::size_t i = 11; i < values.size(); i += 97) values[i] = std::numeric_limits<float>::quiet_NaN();
    return {shape, array(values), {.spacing = spacing}};
  }

  void expectSameObjects(const Volume& volume, const Mask& mask, Connectivity connectivity) const {
    expectSameInShards([&](const Executor& rank) {
      return findingsOf(rank, shardOf(rank, volume),
                        labelComponents(rank, shardOf(rank, mask), connectivity));
    });
  }

  void expectSameSegmentation(const Volume& volume, const HysteresisParameters& parameters) const {
    expectSameInShards([&](const Executor& rank) {
      HysteresisParameters own = parameters;
      if (parameters.within) own.within = shardOf(rank, *parameters.within);
      const Segmentation found = hysteresis(rank, shardOf(rank, volume), own);
      return Findings{{"mask", bytesOf(rank, paintMask(rank, found))},
                      {"counts", packedText(found.foreground, found.black, found.grey, found.white)},
                      {"vote", packedText(found.rounds, found.coinFlips)}};
    });
  }
};

WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(ShardedObjects);

TEST_P(ShardedObjects, MasksHaveTheSameBordersProfilesAndPores) {
  for (const Shape& shape : awkwardShapes) {
    SCOPED_TRACE(testing::PrintToString(shape));
    const Mask wholeRegion = randomMask(shape, 0.95);
    const Mask wholeMask = randomMask(shape, 0.4);
    expectSameInShards([&](const Executor& rank) {
      const Mask region = shardOf(rank, wholeRegion);
      const Mask mask = both(rank, shardOf(rank, wholeMask), region);
      const PoreNetwork pores = tracePores(rank, mask, Connectivity::faces);
      return Findings{{"inverse", bytesOf(rank, inverse(rank, mask))},
                      {"border", bytesOf(rank, onBorder(rank, mask))},
                      {"outline", bytesOf(rank, onBorder(rank, mask, region, 0b100110))},
                      {"profiles", packedText(profilesOf(rank, mask, region), boundsOf(rank, mask))},
                      {"pores", bytesOf(rank, pores.open) + packedText(pores.spanning)}};
    });
  }
}

TEST_P(ShardedObjects, HysteresisIsTheSameInEveryMode) {
  for (int turn = 0; const Shape& shape : awkwardShapes) {
    SCOPED_TRACE(testing::PrintToString(shape));
    const Volume volume = noise(shape);
    const Connectivity connectivity = everyConnectivity.at(turn++ % 3);
    expectSameSegmentation(volume, {.low = 0.7, .high = 0.99, .connectivity = connectivity});
    expectSameSegmentation(volume, {.low = 0.3, .high = 0.6, .mode = HysteresisMode::classify});
    for (const double decided : {0.0, 0.001, 0.2}) {
      expectSameSegmentation(volume, {.low = decided,
                                      .high = 1 - decided,
                                      .mode = HysteresisMode::vote,
                                      .connectivity = connectivity,
                                      .seed = 3});
    }
  }
}

TEST_P(ShardedObjects, AVoteFollowsAThinFrontAndFlipsCoinsWhereNoneReaches) {
  constexpr Shape shape{37, 70, 16};
  std::vector<float> values(voxelCount(shape), 1);
  const HysteresisParameters parameters{.low = 0.5, .high = 1.5, .mode = HysteresisMode::vote, .seed = 8};
  expectSameSegmentation({shape, array(values)}, parameters);
  values.front() = 0;
  values.back() = 2;
  expectSameSegmentation({shape, array(values)}, parameters);
}

TEST_P(ShardedObjects, CleanUpIsTheSame) {
  for (const Shape& shape : {Shape{2, 3, 30}, Shape{65, 5, 4}, Shape{41, 33, 27}}) {
    const Volume volume = noise(shape);
    expectSameSegmentation(volume,
                           {.low = 0.75, .high = 0.8, .cleanUp = {.dropBorder = true, .minVoxels = 3}});
    expectSameSegmentation(volume, {.low = 0.95, .high = 0.95, .cleanUp = {.keepLargest = true}});
    expectSameSegmentation(
        volume, {.low = 0.3, .high = 0.4, .cleanUp = {.fillHoles = true}, .within = randomMask(shape, 0.97)});
  }
}

TEST_P(ShardedObjects, APathIsOneObjectHoweverOftenItCrossesSeams) {
  const Mask path = toMask(executor(), serpentShape, serpent());
  const Mask end = toMask(executor(), serpentShape, flagsWhere(serpentShape, [](Index x, Index y, Index z) {
                            return x == serpentShape[0] - 1 && y == 1 && z == 7;
                          }));
  inShards(executor(), [&](const Executor& rank) {
    const Mask own = shardOf(rank, path);
    EXPECT_EQ(labelComponents(rank, own, Connectivity::faces).count, 1);
    EXPECT_EQ(bytesOf(rank, connectedTo(rank, shardOf(rank, end), own, Connectivity::faces)),
              bytesOf(rank, own));
  });
}

TEST_P(ShardedObjects, LabelsAndMeasuresAreTheSame) {
  for (const Shape& shape : awkwardShapes) {
    SCOPED_TRACE(testing::PrintToString(shape));
    expectSameObjects(noise(shape), randomMask(shape, 0.33), Connectivity::faces);
    expectSameObjects(noise(shape, {0.3, 1, 0.7}), randomMask(shape, 0.15), Connectivity::edges);
    // The lines of the surface area then step over several slabs.
    expectSameObjects(noise(shape, {9, 9, 1}), randomMask(shape, 0.11), Connectivity::corners);
  }
  expectSameObjects(noise(serpentShape), randomMask(serpentShape, 0), Connectivity::faces);
}

TEST_P(ShardedObjects, ObjectsWithManyCornersHaveTheSameFeretDiameters) {
  constexpr Shape shape{70, 64, 62};
  const Flags rough = randomFlags(shape, 0.9);
  const Flags flags = flagsWhere(shape, [&](Index x, Index y, Index z) {
    const bool isInBall = (x - 30) * (x - 30) + (y - 31) * (y - 31) + (z - 30) * (z - 30) < 850;
    const bool isInSheet = x > 63 && x < 69 && z < 8;
    return (isInBall || isInSheet) && rough[voxelOf({x, y, z}, shape)] != 0;
  });
  expectSameObjects(noise(shape, {1, 1.01, 0.99}), toMask(executor(), shape, flags), Connectivity::corners);
}

TEST_P(ShardedObjects, GivenLabelsKeepTheirNumbersAlsoWhenCutToARegion) {
  for (const Shape& shape : {Shape{1, 1, 1}, Shape{65, 5, 4}, Shape{21, 13, 27}}) {
    for (const auto& [most, factor] : {std::pair<Index, Index>{0, 1}, {2, 1}, {300, 7}, {9, 5'000'000'011}}) {
      Indices numbers = uniformIntegers<Index>(voxelCount(shape), 0, most, 1);
      for (Index& number : numbers) number *= factor;
      const Volume labels{shape, array(numbers)};
      const Volume volume = noise(shape);
      const Mask kept = randomMask(shape, most > 100 ? 0.05 : 0.9);
      expectSameInShards([&](const Executor& rank) {
        const Mask region = shardOf(rank, kept);
        const Labeling objects = labelingOf(rank, shardOf(rank, labels));
        Findings findings =
            findingsOf(rank, shardOf(rank, volume), restrictedTo(rank, objects, region), region);
        findings["uncut"] = bytesOf(rank, paintLabels(rank, objects));
        return findings;
      });
    }
  }
}

TEST_P(ShardedObjects, TheFirstBadLabelIsNamed) {
  const Volume labels{{2, 1, 4}, array(std::vector<float>{1, 1, 2, 2, 0, 0.5, -1, 3})};
  inShards(executor(), [&](const Executor& rank) {
    EXPECT_THAT(errorOf([&] { return labelingOf(rank, shardOf(rank, labels)); }), mentions("1, 0, 2 is 0.5"));
  });
}

TEST_P(ShardedObjects, SelectedRowsAndPickedVoxelsAreOfTheSameObjects) {
  const Box box{{3, 4, 5}, {75, 7, 19}};
  const Mask mask = toMask(executor(), box.shape, flagsWhere(box.shape, [](Index x, Index y, Index z) {
                             return (x + 9 * y) % 31 < 20 && y % 2 == 0 && (z + y) % 6 != 0;
                           }));
  const Index count = labelComponents(executor(), mask, Connectivity::faces).count;
  const Array flags = array(randomFlags({count, 1, 1}, 0.5));
  expectSameInShards([&](const Executor& rank) {
    const Labeling objects = labelComponents(rank, shardOf(rank, mask), Connectivity::faces);
    const Selection selection{shardOf(rank, flags).bytes().as<std::uint8_t>()};
    const std::vector<Shape> voxels = voxelsInside(rank, objects, box, selection);
    const Selection picked = objectsAt(rank, objects, box, voxels);
    EXPECT_EQ(bytesOf(rank, Array(picked.flags)), bytesOf(rank.alone(), flags));
    return Findings{
        {"mask", bytesOf(rank, maskOfSelected(rank, objects, selection))},
        {"border", bytesOf(rank, Array(objectsIn(rank, objects, onBorder(rank, objects.mask())).flags))},
        {"voxels", packedText(voxels, picked.count)},
        {"label", packedText(labelAt(rank, objects, box, voxels.back()))},
        {"nearest", packedText(nearestVoxel(rank, objects, box, count / 2, {40, 8, 30}))}};
  });
}

TEST_P(ShardedObjects, SplitHandsEachRankItsLabels) {
  for (const Shape& shape : {Shape{65, 5, 4}, Shape{130, 40, 1}, Shape{21, 13, 27}}) {
    const Volume volume = noise(shape);
    const Mask mask = randomMask(shape, 0.9);
    expectSameInShards([&](const Executor& rank) {
      const Basins basins = findBasins(rank, shardOf(rank, mask), {1, 1, 1}, Connectivity::faces);
      return findingsOf(rank, shardOf(rank, volume), split(rank, basins, 0.2));
    });
  }
}

TEST(ShardedSplit, SaysWhatToDoIfTheFirstRankLacksTheMemory) {
  const Executor executor(Device::cpu);
  const auto splitLargeMask = [](const Executor& rank) {
    const Mask mask = Mask::blank(rank, {256, 256, 256});
    EXPECT_THAT(errorOf([&] { return findBasins(rank, mask, {1, 1, 1}, Connectivity::faces); }),
                mentions("one shard", "crop", "more memory"));
  };
  const MemoryLimit limit(Index{32} << 20);
  inShards(executor, 3, splitLargeMask);
}

}  // namespace
}  // namespace warplens::test
