#include "compute/hdbscan/hdbscan.hpp"
#include "compute/kmeans/assign.hpp"
#include "compute/kmeans/lloyd.hpp"
#include "compute/kmeans/pca.hpp"
#include "compute/kmeans/renumber.hpp"
#include "compute/kmeans/silhouette.hpp"
#include "compute/umap/umap.hpp"
#include "tests/compute/point_clouds.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/in_shards.hpp"
#include "tests/support/memory_limit.hpp"

namespace warplens::test {
namespace {

class ShardedClusters : public CloudTest {
 protected:
  using Columns = std::vector<Column>;
  using Work = std::function<std::string(const Executor&, const Columns&)>;

  /// `work` gives the bytes of its answer. An error counts as an answer only if it is `refused`.
  void expectSameInShards(const Cloud& cloud, const Work& work, bool refused = false) const {
    const auto answer = [&](const Executor& on, const Table& table) {
      return refused ? errorOf([&] { work(on, table.columns); }) : work(on, table.columns);
    };
    const Table whole{columnsOf(cloud)};
    const std::string expected = answer(executor(), whole);
    EXPECT_NE(expected, "no error");
    inShards(executor(),
             [&](const Executor& rank) { EXPECT_TRUE(answer(rank, shardOf(rank, whole)) == expected); });
  }

  template <class... Values>
  static std::string packed(const Values&... values) {
    const packing::Bytes bytes = packing::pack(std::tuple(values...));
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  }

  static std::string packedClusters(const Executor& on, const Clustering& found) {
    return packed(found.centers, found.meansByColumn, found.sizes, found.whole, found.scales, found.start,
                  found.history, bytesOf(on, found.labels));
  }

  static std::string packedRun(const Executor& on, const KMeansResult& found) {
    return packed(packedClusters(on, found.clustering), found.inertia, found.converged, found.missing,
                  found.columnsWithOutliers);
  }

  static Work kmeansWith(const KMeansParameters& parameters) {
    return [=](const Executor& on, const Columns& columns) {
      return packedRun(on, kmeans(on, columns, parameters));
    };
  }
};

WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(ShardedClusters);

TEST_P(ShardedClusters, KMeansIsTheSameOnAwkwardClouds) {
  for (const auto& [name, cloud] : awkwardClouds(1'003, 3)) {
    SCOPED_TRACE(name);
    expectSameInShards(cloud, kmeansWith({.k = 6, .restarts = 2, .maxIterations = 8, .seed = 3}));
    expectSameInShards(
        cloud, kmeansWith({.k = 4, .start = KMeansStart::maxMin, .standardize = true, .maxIterations = 8}));
  }
}

TEST_P(ShardedClusters, KMeansIsTheSameAtEverySize) {
  for (const int rows : {1, 3, 64, 65, 449, 4'097})
    expectSameInShards(blobCloud(rows, 9, 4, 5), kmeansWith({.k = std::min(rows, 17), .maxIterations = 5}));
}

TEST_P(ShardedClusters, KMeansStartsFromTheSameSample) {
  expectSameInShards(blobCloud(70'001, 2, 40, 50), kmeansWith({.k = 33, .maxIterations = 2}));

  Doubles rare(1'000'000);
  rare[17] = 1;
  rare[600'000] = 2;
  rare[999'999] = -2;
  expectSameInShards({rare}, kmeansWith({.k = 4}));
}

TEST_P(ShardedClusters, KMeansIsTheSameInPieces) {
  expectSameInShards(blobCloud(9'001, 2, 5, 8), [](const Executor& on, const Columns& columns) {
    return kmeansWith({.k = 5, .maxIterations = 4})(on.inPiecesOf(1 << 13), columns);
  });
}

TEST_P(ShardedClusters, EmptiedClustersGetTheSameRows) {
  expectSameInShards({{9, 0, 1, 2, -9, 1, 9, -9}}, [](const Executor& on, const Columns& columns) {
    const clustering::Points points = clustering::preparePoints(on, columns);
    clustering::Lloyd lloyd(on, points, {-50, 0, 40, 50});
    lloyd.iterate();
    const std::string first = packedClusters(on, lloyd.snapshot());
    lloyd.iterate();
    return first + packedClusters(on, lloyd.snapshot());
  });
}

TEST_P(ShardedClusters, KMeansRefusesAlike) {
  for (const Cloud& cloud : {Cloud{Doubles{}}, Cloud{{1, 2}}, Cloud{{1, 2, 1, 2}}, Cloud{{1, 2, infinity}},
                             Cloud{{1, notANumber}, {notANumber, 1}}})
    expectSameInShards(cloud, kmeansWith({.k = 3}), true);
}

TEST_P(ShardedClusters, AreAssignedScoredAndProjectedAlike) {
  for (const auto& [name, cloud] : awkwardClouds(403, 3)) {
    SCOPED_TRACE(name);
    expectSameInShards(cloud, [](const Executor& on, const Columns& columns) {
      const Clustering found = renumbered(on, kmeans(on, columns, {.k = 3}).clustering, {2, 0, 1});
      std::string answer =
          packedRun(on, assignClusters(on, columns, found.centers, {1, 2, 3})) +
          packed(silhouette(on, columns, found, 5, 1), silhouette(on, columns, found, 500, 1));
      for (const PrincipalComponent& component : principalComponents(on, columns, true, 2))
        answer += packed(component.loadings, component.share, bytesOf(on, component.scores));
      return answer;
    });
  }
}

TEST_P(ShardedClusters, HdbscanHandsEachRankItsRows) {
  for (const auto& [name, cloud] : awkwardClouds(403, 2)) {
    SCOPED_TRACE(name);
    expectSameInShards(cloud, [](const Executor& on, const Columns& columns) {
      const DensityTree tree = buildDensityTree(on, columns, 5, false);
      const DensityClusters found = selectClusters(on, tree, 20);
      EXPECT_EQ(found.clustering.labels.size(), columns.front().values.size());
      EXPECT_EQ(clusterAt(on, tree, found, 1), std::nullopt);
      std::string answer = packedClusters(on, found.clustering) + packed(found.noise, tree.missing);
      for (std::size_t cluster = 0; cluster < found.firstRanks.size(); ++cluster) {
        const std::uint64_t landmark = landmarkOf(on, tree, found, cluster);
        EXPECT_EQ(clusterAt(on, tree, found, landmark), cluster);
        answer += packed(landmark);
      }
      return answer;
    });
  }
}

TEST_P(ShardedClusters, UmapShowsAndEndsWithTheSameMap) {
  const Work map = [](const Executor& on, const Columns& columns) {
    const NeighborGraph graph = buildNeighborGraph(on, columns, 10, true);
    std::string answer = packed(graph.neighbors, graph.rows, graph.distinctRows, graph.missing);
    const auto note = [&](const UmapLayout& layout) {
      EXPECT_EQ(layout.x.size(), columns.front().values.size());
      answer += packed(layout.iterations, bytesOf(on, layout.x), bytesOf(on, layout.y));
      return layout.iterationsDone < 3;
    };
    note(
        layOut(on, graph, {}, [&](const std::function<UmapLayout()>& snapshot) { return note(snapshot()); }));
    return answer;
  };
  expectSameInShards(awkwardClouds(403, 8).at("gaps"), map);
  expectSameInShards({{1, 2, 4}}, map);
  expectSameInShards({{1, 2, 1}}, map, true);
}

TEST_P(ShardedClusters, CancelReachesTheRanksThatWait) {
  const Table whole{columnsOf(blobCloud(403, 2, 3, 20))};
  const auto cancelOnFirst = [&](const Executor& rank) {
    const std::stop_source stop;
    const auto stopWhileLinking = [&](std::string_view stage, double /*fraction*/) {
      if (stage == "Linking the rows") stop.request_stop();
    };
    buildDensityTree(rank.watched(stop.get_token(), stopWhileLinking), shardOf(rank, whole).columns, 5,
                     false);
  };
  EXPECT_THROW(inShards(executor(), 3, cancelOnFirst), Cancelled);
}

TEST(ShardedNeighbors, SayWhatToDoIfOneRankHasTooLittleMemory) {
  const Executor cpu(Device::cpu);
  const Table whole{{{"x", hostArray(blobCloud(200'000, 1, 3, 20).front())}}};
  const MemoryLimit limit(3 * whole.columns.front().values.bytes().size());
  const auto search = [&](const Executor& rank) {
    EXPECT_THAT(errorOf([&] { buildDensityTree(rank, shardOf(rank, whole).columns, 5, false); }),
                mentions("one shard", "200,000 rows", "fewer rows", "more memory"));
  };
  inShards(cpu, 3, search);
}

}  // namespace
}  // namespace warplens::test
