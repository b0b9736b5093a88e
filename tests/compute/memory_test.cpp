// Answers do not depend on how much memory there is, and too little of it is an error like any other.
#include <numeric>
#include <set>
#include <thread>

#include "compute/backend/primitives.hpp"
#include "compute/backend/streaming.hpp"
#include "compute/core/reclaimer.hpp"
#include "compute/dedup/dedup.hpp"
#include "compute/display/scatter.hpp"
#include "compute/expression/evaluate.hpp"
#include "compute/generate/generate.hpp"
#include "compute/groups/split.hpp"
#include "compute/hysteresis/hysteresis.hpp"
#include "compute/kmeans/kmeans.hpp"
#include "compute/summary/fingerprint.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/memory_limit.hpp"

namespace warplens::test {
namespace {

class Memory : public BackendTest {
 protected:
  void TearDown() override {
    cuda::setBudget(testBudget());
    cuda::imitate(testQuirks());
  }

  /// `analyse` gives the same when `input` is at hand, when it is taken in pieces, and, on a GPU, with a
  /// budget of an eighth of it. A desktop's card divides the work and spills in its own ways.
  template <class Data, class Analyse>
  void expectSameInPieces(const Data& input, const Analyse& analyse) const {
    const auto run = [&](const Executor& with) {
      return analyse(with, std::get<Data>(toDevice(with, input)));
    };
    const auto expected = run(executor());
    EXPECT_EQ(run(executor().inPiecesOf(bytesOf(input) / 37)), expected);
    if (!executor().onGpu()) return;
    cuda::setBudget(bytesOf(input) / 8);
    executor().finish();
    cuda::takePeakMemory();
    EXPECT_EQ(run(executor()), expected);
    EXPECT_LE(cuda::takePeakMemory(), bytesOf(input) / 8);

    cuda::trimSpilled();
    cuda::imitate(everyQuirk);
    EXPECT_EQ(run(executor()), expected);
    cuda::setBudget(testBudget());
    EXPECT_EQ(run(executor()), expected);
    cuda::imitate(testQuirks());
  }

  template <class Data>
  [[nodiscard]] Data onHost(const Data& data) const {
    return std::get<Data>(toHost(executor(), data));
  }

  /// x and y, a whole number with gaps, and a kind of five. Its size is a multiple of nothing.
  [[nodiscard]] Table mixedTable() const {
    constexpr Index rows = 400'003;
    Table table = onHost(generateBlobs(executor(), rows, 2, 5, 20, 1));
    const auto numbers = uniformIntegers<std::int16_t>(rows, -500, 500, 2);
    Gappy<std::int16_t> gappy(numbers.begin(), numbers.end());
    for (Index row = 0; row < rows; row += 13) gappy[row].reset();
    table.append(hostColumn("gappy", gappy));
    table.append(hostColumn("kind", uniformIntegers<std::uint8_t>(rows, 0, 4, 3)));
    return table;
  }

 private:
  static Index bytesOf(const Volume& volume) { return volume.values.bytes().size(); }
  static Index bytesOf(const Table& table) {
    Index bytes = 0;
    for (const Column& column : table.columns) bytes += column.values.bytes().size();
    return bytes;
  }
};
WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(Memory);

TEST_P(Memory, HistogramsAreTheSameInPieces) {
  expectSameInPieces(mixedTable(), [](const Executor& with, const Table& table) {
    const Array& values = table.find("gappy")->values;
    const Histogram whole = histogram(with, values, {});
    const Groups groups = findGroups(with, *table.find("kind"), 5);
    const Selection selection = selectRows(with, table, {"x > 8"});
    return std::tuple(whole.counts, whole.missing,
                      histogram(with, table.columns[0].values, {.bins = 50'000}).counts,
                      splitHistogram(with, values, whole, {}, groups.view(), RowFilter::of(selection)));
  });
}

TEST_P(Memory, DensitiesAreTheSameInPieces) {
  expectSameInPieces(mixedTable(), [](const Executor& with, const Table& table) {
    const Viewport viewport{{0, 20}, {0, 20}, 200, 150};
    ScatterData data{table.columns[0].values, table.columns[1].values, selectRows(with, table, {"gappy > 0"}),
                     findGroups(with, *table.find("kind"), 5), 5};
    const DensityGrid grouped = densityGrid(with, data, viewport);
    data.shades = table.find("gappy")->values;
    Doubles means = densityGrid(with, data, viewport).means;
    std::erase_if(means, [](double mean) { return std::isnan(mean); });
    return std::tuple(grouped.counts, grouped.layers, means);
  });
}

TEST_P(Memory, ClustersAreTheSameInPieces) {
  const auto cluster = [](int k) {
    return [k](const Executor& with, const Table& table) {
      const KMeansResult found =
          kmeans(with, table.columns, {.k = k, .standardize = true, .maxIterations = 6});
      return std::tuple(found.clustering.centers, found.clustering.sizes, found.inertia,
                        fingerprint(with, Table{{{"label", found.clustering.labels}}}));
    };
  };
  expectSameInPieces(mixedTable(), cluster(5));
  const Table wide = onHost(generateBlobs(executor(), 100'001, 12, 20, 10, 4));
  expectSameInPieces(wide, cluster(20));
}

TEST_P(Memory, PairsAreTheSameInPieces) {
  const Table pairs = onHost(generatePairs(executor(), 300'007, 500, 5));
  for (const bool keepOrder : {false, true}) {
    expectSameInPieces(pairs, [keepOrder](const Executor& with, const Table& table) {
      const DedupedTable found = dedupTable(with, table, table.columns[0], table.columns[1],
                                            {.unordered = true, .keepOrder = keepOrder});
      return std::tuple(fingerprint(with, found.kept), with.download(found.occurrences), found.removed);
    });
  }
}

TEST_P(Memory, SegmentationsAreTheSameInPieces) {
  const Volume volume = onHost(generatePorous(executor(), {101, 93, 87}, 6));
  for (const HysteresisMode mode :
       {HysteresisMode::connected, HysteresisMode::classify, HysteresisMode::vote}) {
    expectSameInPieces(volume, [mode](const Executor& with, const Volume& voxels) {
      const Segmentation found = hysteresis(with, voxels, {.low = 0.55, .high = 0.75, .mode = mode});
      return std::tuple(found.black, found.grey, found.foreground,
                        fingerprint(with, voxels.withValues(paintMask(with, found))));
    });
  }
}

TEST_P(Memory, ASortInPiecesIsStable) {
  for (const int bits : {1, 7, 64}) {
    const auto keys = uniformIntegers<std::uint64_t>(20'011, 0, ~std::uint64_t{0} >> (64 - bits), bits);
    std::vector<std::uint32_t> order(keys.size());
    std::iota(order.begin(), order.end(), 0);
    Words deviceKeys{executor().upload(keys).as<std::byte>(), true};
    Words deviceOrder{executor().upload(order).as<std::byte>(), false};
    sortByKey(executor().inPiecesOf(9000), deviceKeys, deviceOrder, bits);
    std::ranges::stable_sort(order, {}, [&](std::uint32_t i) { return keys[i]; });
    EXPECT_EQ(executor().download(deviceOrder.bytes.as<std::uint32_t>()), order) << bits;
  }
}

TEST_P(Memory, AStreamStopsWithinTwoChunks) {
  const std::stop_source stop;
  Indices worked;
  const auto prepare = [&](Chunk& chunk) -> ChunkWork {
    return [&] {
      worked.push_back(chunk.first());
      if (worked.size() == 2) stop.request_stop();
    };
  };
  EXPECT_THROW(streamRows(executor().watched(stop.get_token()).inPiecesOf(4096), 1'000'000, 4, prepare),
               Cancelled);
  EXPECT_EQ(worked, (Indices{0, 1024}));
}

TEST_P(Memory, UnderAWatchdogSlowWorkIsLaunchedInShortShares) {
  cuda::imitate(everyQuirk);
  constexpr Index count = 100'000;
  Index done = 0;
  Index largest = 0;
  cuda::launchPaced(executor(), count, 1 << 20, [&](Index begin, Index end) {
    EXPECT_EQ(begin, std::exchange(done, end));
    largest = std::max(largest, end - begin);
    std::this_thread::sleep_for(std::chrono::microseconds(5 * (end - begin)));
  });
  EXPECT_EQ(done, count);
  EXPECT_LE(largest, 10'000);  // That many take 50 ms.
}

TEST_P(Memory, WhatIsKeptForLaterIsGivenUpBeforeAnAllocationFails) {
  constexpr Index block = 6 << 20;
  cuda::setBudget(10 << 20);
  const MemoryLimit limit(10 << 20);
  std::optional kept = executor().allocate<std::byte>(block);
  const Reclaimer reclaimer(
      [&](Device /*lacking*/) { return std::exchange(kept, std::nullopt).has_value(); });

  const auto second = executor().allocate<std::byte>(block);
  EXPECT_FALSE(kept.has_value());
  EXPECT_FALSE(executor().isSpilled(second.data()));
  EXPECT_THAT(errorOf([&] {
                return std::pair(executor().allocate<std::byte>(block),
                                 executor().allocate<std::byte>(block));
              }),
              mentions("not enough memory for 6.3 MB"));
  EXPECT_EQ(executor().download(executor().filled<std::uint8_t>(2, 7)), (std::vector<std::uint8_t>{7, 7}));
}

TEST_P(Memory, AFingerprintSeesEveryValueItsPlaceAndItsName) {
  const auto of = [&](const auto& values, const std::string& name = "x") {
    return fingerprint(executor(), Table{{column(values, name)}});
  };
  const Indices values{1, 2, 3, 4, 5, 6, 7, 8, Index{1} << 60};
  Indices nudged = values;
  ++nudged.back();
  Indices swapped = values;
  std::swap(swapped.front(), swapped.back());
  const std::set distinct{of(values),     of(values, "y"),        of(nudged),
                          of(swapped),    of(Gappy<Index>{0, 1}), of(Gappy<Index>{{}, 1}),
                          of(Texts{"a"}), of(Texts{"b"})};
  EXPECT_EQ(distinct.size(), 8);
  EXPECT_EQ(of(Doubles{1, notANumber}), of(Doubles{1, -notANumber}));
  EXPECT_EQ(of(values), fingerprint(Executor(Device::cpu), Table{{hostColumn("x", values)}}));
}

}  // namespace
}  // namespace warplens::test
