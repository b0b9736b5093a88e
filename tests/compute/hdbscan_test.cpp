#include "compute/hdbscan/hdbscan.hpp"

#include <numbers>
#include <numeric>
#include <set>

#include "compute/hdbscan/spanning_tree.hpp"
#include "tests/compute/host_tree.hpp"
#include "tests/compute/point_clouds.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::NanSensitiveDoubleEq;
using testing::Pointwise;

class Hdbscan : public CloudTest {
 protected:
  [[nodiscard]] DensityClusters clustersOf(const Cloud& cloud, Index least, int minSamples = 10) const {
    return selectClusters(executor(), buildDensityTree(executor(), columnsOf(cloud), minSamples, false),
                          least);
  }

  [[nodiscard]] Doubles labelsOf(const Cloud& cloud, Index least) const {
    return valuesOf(clustersOf(cloud, least).clustering.labels);
  }
};
WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(Hdbscan);

Doubles coresByHand(const HostTree& host, const std::vector<std::uint32_t>& repeats, int minSamples) {
  Doubles cores;
  for (int point = 0; point < host.count(); ++point) {
    Doubles all;
    for (int other = 0; other < host.count(); ++other)
      all.insert(all.end(), repeats[other], host.squaredDistance(point, other));
    std::ranges::nth_element(all, all.begin() + minSamples - 1);
    cores.push_back(all[minSamples - 1]);
  }
  return cores;
}

using OrderedEdge = std::pair<double, std::uint64_t>;

std::vector<OrderedEdge> spanByPrim(const HostTree& host, const Doubles& cores) {
  std::map<int, OrderedEdge> outside;
  for (int point = 1; point < host.count(); ++point) outside[point] = {infinity, 0};
  std::vector<OrderedEdge> edges;
  for (int last = 0; !outside.empty();) {
    for (auto& [point, edge] : outside) {
      edge = std::min(edge, {std::max({cores[last], cores[point], host.squaredDistance(last, point)}),
                             hdbscan::Ends{std::min(last, point), std::max(last, point)}.packed()});
    }
    const auto next = std::ranges::min_element(outside, {}, [](const auto& entry) { return entry.second; });
    edges.push_back(next->second);
    last = outside.extract(next).key();
  }
  std::ranges::sort(edges);
  return edges;
}

/// It follows the paper: the dendrogram is condensed from the top, a group of rows at a time.
class Dendrogram {
 public:
  using Groups = std::set<std::set<int>>;

  Dendrogram(const std::vector<OrderedEdge>& edges, std::size_t least) : least_(least) {
    std::vector<std::size_t> top(edges.size() + 1);
    std::iota(top.begin(), top.end(), 0);
    for (int point = 0; point < std::ssize(top); ++point) groups_.push_back({{point}});
    for (const auto& [squaredLength, packed] : edges) {
      const hdbscan::Ends ends = hdbscan::Ends::of(packed);
      Group joined{
          groups_[top[ends.first]].points, 1 / std::sqrt(squaredLength), {top[ends.first], top[ends.second]}};
      joined.points.insert(groups_[top[ends.second]].points.begin(), groups_[top[ends.second]].points.end());
      for (const int point : joined.points) top[point] = groups_.size();
      groups_.push_back(joined);
    }
  }

  [[nodiscard]] Groups clusters() const { return choose(groups_.size() - 1, 0).second; }

 private:
  struct Group {
    std::set<int> points;
    double density = 0;
    std::vector<std::size_t> halves;
  };

  // NOLINTNEXTLINE(misc-no-recursion): it goes as deep as clusters are nested.
  [[nodiscard]] std::pair<double, Groups> choose(std::size_t cluster, double birth) const {
    double mass = 0;
    std::vector<std::size_t> large{cluster};
    double density = birth;
    while (large.size() == 1) {
      const Group& group = groups_[large.front()];
      mass +=
          static_cast<double>(group.points.size()) * (group.density - std::exchange(density, group.density));
      large = group.halves;
      std::erase_if(large, [&](std::size_t half) { return groups_[half].points.size() < least_; });
    }
    std::pair<double, Groups> below;
    for (const std::size_t half : large) {
      auto [ofHalf, chosen] = choose(half, density);
      below.first += ofHalf;
      below.second.merge(chosen);
    }
    return birth > 0 && mass > 0 && mass >= below.first ? std::pair(mass, Groups{groups_[cluster].points})
                                                        : below;
  }

  std::size_t least_;
  std::vector<Group> groups_;
};

TEST_P(Hdbscan, FindsTheMinimumSpanningTreeOfAwkwardData) {
  for (const int columns : {2, 12}) {
    for (const auto& [name, cloud] : awkwardClouds(1100, columns)) {
      SCOPED_TRACE(name + ", columns: " + std::to_string(columns));
      const HostTree host(executor(), columnsOf(cloud));
      const Buffer<double> cores = hdbscan::findCoreDistances(executor(), {}, host.tree, 7);
      const Doubles expectedCores = coresByHand(host, executor().download(host.tree.repeats), 7);
      ASSERT_EQ(executor().download(cores), expectedCores);
      const hdbscan::Edges edges = hdbscan::findSpanningTree(executor(), {}, host.tree, cores);
      std::vector<OrderedEdge> found;
      std::ranges::transform(executor().download(edges.squaredLengths), executor().download(edges.ends),
                             std::back_inserter(found),
                             [](double length, std::uint64_t ends) { return OrderedEdge(length, ends); });
      ASSERT_EQ(found, spanByPrim(host, expectedCores));
    }
  }
}

TEST_P(Hdbscan, ChoosesByExcessOfMassAtEverySize) {
  const std::vector<Column> columns = columnsOf(blobCloud(900, 2, 12, 25));
  const HostTree host(executor(), columns);
  const std::vector<int> points = executor().download(host.tree.pointOfRow);
  const auto edges = spanByPrim(host, coresByHand(host, std::vector<std::uint32_t>(900, 1), 4));
  const DensityTree tree = buildDensityTree(executor(), columns, 4, false);
  std::set<std::size_t> counts;
  for (const int least : {2, 3, 5, 8, 20, 70, 150, 300, 451, 5000}) {
    const DensityClusters found = selectClusters(executor(), tree, least);
    std::vector<std::set<int>> members(found.clustering.sizes.size());
    const Doubles labels = valuesOf(found.clustering.labels);
    for (std::size_t row = 0; row < labels.size(); ++row) {
      if (!std::isnan(labels[row])) members.at(std::llround(labels[row])).insert(points[row]);
    }
    EXPECT_EQ(Dendrogram::Groups(members.begin(), members.end()), Dendrogram(edges, least).clusters())
        << least;
    for (std::size_t i = 0; i < members.size(); ++i)
      EXPECT_EQ(std::ssize(members[i]), found.clustering.sizes[i]);
    EXPECT_TRUE(std::ranges::is_sorted(found.clustering.sizes, std::greater{}));
    EXPECT_EQ(found.noise, std::ranges::count_if(labels, [](double label) { return std::isnan(label); }));
    counts.insert(members.size());
  }
  EXPECT_GE(counts.size(), 5);
}

/// The first 600 rows are a ring, and the other 300 a blob at its centre.
Cloud ringAroundBlob() {
  return changed(blobCloud(900, 2, 1, 0), [](double noise, std::size_t row, std::size_t column) {
    const double angle = static_cast<double>(row) * std::numbers::pi / 300;
    return noise / 4 + (row >= 600 ? 0 : 8 * (column == 0 ? std::cos(angle) : std::sin(angle)));
  });
}

TEST_P(Hdbscan, TellsARingFromWhatItEncloses) {
  Cloud cloud = ringAroundBlob();
  cloud[0][899] = 1e15;
  cloud[1][898] = notANumber;
  const DensityTree tree = buildDensityTree(executor(), columnsOf(cloud), 10, true);
  const DensityClusters found = selectClusters(executor(), tree, 100);
  EXPECT_THAT(found.clustering.sizes, ElementsAre(600, 298));
  EXPECT_EQ(found.noise, 1);
  EXPECT_EQ(tree.missing, 1);
  EXPECT_NEAR(found.clustering.mean(1, 0), std::accumulate(&cloud[0][600], &cloud[0][898], 0.0) / 298, 1e-14);
}

TEST_P(Hdbscan, IsNotChangedByAConstantColumnOrTheOrderOfRows) {
  Cloud cloud = blobCloud(3000, 2, 9, 20);
  Doubles expected = labelsOf(cloud, 15);
  cloud.emplace_back(3000, 1e250);
  for (Doubles& values : cloud) std::ranges::reverse(values);
  std::ranges::reverse(expected);
  EXPECT_THAT(labelsOf(cloud, 15), Pointwise(NanSensitiveDoubleEq(), expected));
}

TEST_P(Hdbscan, GivesTheLabelsOfTheCpu) {
  const Executor cpu(Device::cpu);
  for (const int columns : {3, 20}) {
    const Cloud cloud = blobCloud(20'000, columns, 30, columns == 3 ? 25 : 6);
    const DensityClusters expected =
        selectClusters(cpu, buildDensityTree(cpu, columnsOf(cloud, cpu), 10, false), 12);
    EXPECT_GT(expected.clustering.sizes.size(), 10);
    EXPECT_THAT(labelsOf(cloud, 12),
                Pointwise(NanSensitiveDoubleEq(), hostValues(expected.clustering.labels)));
  }
}

TEST_P(Hdbscan, KeepsEqualRowsTogether) {
  Doubles values(200'000, 5);
  std::fill_n(values.begin(), 50'000, 9);
  values.back() = 100;
  const DensityClusters found = clustersOf({values}, 20);
  EXPECT_THAT(found.clustering.sizes, ElementsAre(149'999, 50'000));
  EXPECT_EQ(found.ofEqualRows, 2);
  EXPECT_EQ(found.noise, 1);
}

TEST_P(Hdbscan, FindsNothingWhereNothingStandsOut) {
  EXPECT_EQ(clustersOf({Doubles(50, 3)}, 5).noise, 50);
  Cloud grid(2);
  for (int i = 0; i < 1600; ++i) {
    grid[0].push_back(i % 40);
    grid[1].push_back(std::floor(i / 40.0));
  }
  EXPECT_THAT(clustersOf(grid, 15, 5).clustering.sizes, IsEmpty());
}

TEST_P(Hdbscan, FindsAClusterAgainByItsLandmark) {
  const DensityTree tree = buildDensityTree(executor(), columnsOf(ringAroundBlob()), 10, false);
  const DensityClusters found = selectClusters(executor(), tree, 100);
  const std::uint64_t ofBlob = landmarkOf(executor(), tree, found, 1);
  EXPECT_EQ(clusterAt(executor(), tree, found, ofBlob), 1);
  EXPECT_EQ(clusterAt(executor(), tree, selectClusters(executor(), tree, 500), ofBlob), std::nullopt);
  EXPECT_EQ(clusterAt(executor(), tree, found, ofBlob + 1), std::nullopt);
}

TEST_P(Hdbscan, RefusesFewerRowsThanNeighbours) {
  EXPECT_THAT(errorOf([&] { std::ignore = clustersOf({{1, 2, 3, notANumber}}, 2); }),
              mentions("[min-samples]", "10 neighbours", "3 complete rows"));
}

TEST_P(Hdbscan, StopsMidwayWhenAsked) {
  for (const int columns : {2, 12}) {
    const std::vector<Column> table = columnsOf(blobCloud(30'000, columns, 8, 30));
    const std::stop_source stop;
    std::atomic<double> last = 0;
    const auto watch = [&](std::string_view stage, double fraction) {
      if (stage != "Linking the rows") return;
      last = fraction;
      if (fraction > 0.5) stop.request_stop();
    };
    EXPECT_THROW(buildDensityTree(executor().watched(stop.get_token(), watch), table, 10, false), Cancelled);
    EXPECT_LT(last, 0.8);
  }
}

}  // namespace
}  // namespace warplens::test
