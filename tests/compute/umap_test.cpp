#include "compute/umap/umap.hpp"

#include <numeric>
#include <set>

#include "compute/umap/curve.hpp"
#include "compute/umap/graph.hpp"
#include "compute/umap/powers.hpp"
#include "tests/compute/host_tree.hpp"
#include "tests/compute/point_clouds.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

class Umap : public CloudTest {
 protected:
  [[nodiscard]] static Cloud mapOn(const Executor& on, const Cloud& cloud, const UmapParameters& parameters) {
    const UmapLayout map = layOut(on, buildNeighborGraph(on, columnsOf(cloud, on), 15, false), parameters);
    return {hostValues(toHost(on, map.x)), hostValues(toHost(on, map.y))};
  }

  [[nodiscard]] Cloud mapOf(const Cloud& cloud,
                            const UmapParameters& parameters = {.iterations = 200}) const {
    return mapOn(executor(), cloud, parameters);
  }
};
WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(Umap);

/// Gives the other rows, the nearest first.
std::vector<int> byDistanceFrom(const Cloud& cloud, int row) {
  Doubles distances(cloud.front().size());
  for (const Doubles& values : cloud) {
    for (std::size_t other = 0; other < values.size(); ++other)
      distances[other] += std::pow(values[other] - values[row], 2);
  }
  std::vector<int> order(distances.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase(order, row);
  std::ranges::sort(order, {}, [&](int other) { return distances[other]; });
  return order;
}

/// It is Venna and Kaski's measure, at 15 neighbours.
double trustworthiness(const Cloud& cloud, const Cloud& map) {
  constexpr Index k = 15;
  const Index rows = std::ssize(cloud.front());
  Index excess = 0;
  for (int row = 0; row < rows; ++row) {
    const std::vector<int> truly = byDistanceFrom(cloud, row);
    const std::vector<int> seen = byDistanceFrom(map, row);
    for (const int other : std::span(seen).first(k))
      excess += std::max<Index>(std::ranges::find(truly, other) - truly.begin() + 1 - k, 0);
  }
  return 1 - 2 * static_cast<double>(excess) / static_cast<double>(rows * k * (2 * rows - 3 * k - 1));
}

/// It is a wavy sheet that winds through twelve columns.
Cloud foldedSheet(Index rows) {
  const Doubles u = uniformReals<double>(rows, 0, 6, 1);
  const Doubles v = uniformReals<double>(rows, 0, 6, 2);
  return changed(Cloud(12, Doubles(rows)), [&](double /*zero*/, std::size_t row, std::size_t column) {
    const auto angle = static_cast<double>(column);
    return std::sin(u[row] * std::cos(angle) + v[row] * std::sin(angle) + angle * angle);
  });
}

TEST(UmapCurve, IsThatOfTheReference) {
  for (const auto [distance, a, b] :
       {std::array{0.1, 1.57694, 0.89506}, {0.0, 1.93281, 0.79049}, {1.0, 0.11498, 1.92924}}) {
    EXPECT_NEAR(umap::fitCurve(distance).a, a, 1e-4);
    EXPECT_NEAR(umap::fitCurve(distance).b, b, 1e-4);
  }
}

TEST(UmapPowers, HaveFiveDigits) {
  for (int step = -9000; step <= 9000; ++step) {
    const float exponent = static_cast<float>(step) / 151;
    ASSERT_NEAR(umap::twoToThe(exponent) / std::exp2(exponent), 1, 1e-5);
    ASSERT_NEAR(umap::binaryLogarithm(std::exp2(exponent)), exponent, 1e-5);
  }
}

TEST_P(Umap, LinksNeighboursAlikeFromBothEnds) {
  const HostTree host(executor(), columnsOf(blobCloud(700, 10, 2, 3)));
  const umap::Graph graph = umap::linkNeighbors(executor(), {}, host.tree, 8);
  const std::vector<umap::Link> links = executor().download(graph.links);
  const Indices firsts = executor().download(graph.firstLinks);
  std::map<std::pair<int, int>, float> weights;
  for (int point = 0; point < host.count(); ++point) {
    for (Index link = firsts[point]; link < firsts[point + 1]; ++link)
      weights[{point, links[link].other}] = links[link].weight;
    EXPECT_FLOAT_EQ(links[firsts[point]].weight, 1) << "the nearest neighbour is certain";
  }
  EXPECT_EQ(weights.size(), links.size());
  for (const auto& [ends, weight] : weights) ASSERT_EQ(weights.at({ends.second, ends.first}), weight);
}

TEST_P(Umap, KeepsNeighboursTogether) {
  const Cloud sheet = foldedSheet(1000);
  const double settled = trustworthiness(sheet, mapOf(sheet));
  EXPECT_GT(settled, 0.99);
  EXPECT_GT(settled, trustworthiness(sheet, mapOf(sheet, {.stopAt = 1})) + 0.02);
}

TEST_P(Umap, KeepsIslandsApartOnAwkwardData) {
  const std::map<std::string, Cloud> clouds = awkwardClouds(1000, 12);
  for (const char* name : {"plain", "far from zero", "tiny", "far outliers", "finer than float16"}) {
    const Cloud map = mapOf(clouds.at(name));
    int strays = 0;
    for (int row = 0; row < 1000; row += 3) strays += byDistanceFrom(map, row).front() % 5 == row % 5 ? 0 : 1;
    EXPECT_LE(strays, 3) << name;
  }
}

TEST_P(Umap, GivesTheBitsOfTheCpuForASeedInAnyOrderOfRows) {
  Cloud cloud = blobCloud(20'000, 10, 7, 5);
  const UmapParameters parameters{.iterations = 20, .seed = 7};
  Cloud expected = mapOn(Executor(Device::cpu), cloud, parameters);
  EXPECT_TRUE(mapOf(cloud, parameters) == expected);
  EXPECT_FALSE(mapOf(cloud, {.iterations = 20, .seed = 8}) == expected);
  for (Cloud* both : {&cloud, &expected}) {
    for (Doubles& values : *both) std::ranges::reverse(values);
  }
  EXPECT_TRUE(mapOf(cloud, parameters) == expected);
}

TEST_P(Umap, RepeatsARunThatWasStopped) {
  const Cloud cloud = blobCloud(500, 4, 3, 9);
  const UmapLayout kept = layOut(executor(), buildNeighborGraph(executor(), columnsOf(cloud), 15, false), {},
                                 [](const auto& snapshot) { return snapshot().iterationsDone < 17; });
  EXPECT_EQ(kept.iterationsDone, 17);
  EXPECT_EQ(kept.iterations, 500);
  EXPECT_EQ(valuesOf(kept.x), mapOf(cloud, {.stopAt = 17}).front());
}

TEST_P(Umap, GivesEqualRowsOnePlaceAndIncompleteOnesNone) {
  const Cloud cloud{{1, 2, 4, 8, 2, notANumber}, Doubles(6, 3)};
  const NeighborGraph graph = buildNeighborGraph(executor(), columnsOf(cloud), 15, true);
  EXPECT_EQ(graph.neighbors, 4);
  EXPECT_EQ(graph.missing, 1);
  for (const Doubles& places : mapOf(cloud)) {
    EXPECT_EQ(places[1], places[4]);
    EXPECT_TRUE(std::isnan(places[5]));
    EXPECT_EQ(std::set(places.begin(), places.end() - 1).size(), 4);
  }
  EXPECT_THAT(errorOf([&] { std::ignore = mapOf({{1, 2, 1, 2}}); }),
              mentions("[columns]", "only 2 distinct rows"));
}

TEST_P(Umap, PlacesAHubThatAllRowsAreNearestTo) {
  constexpr int rows = 700;
  const Cloud star = changed(Cloud(rows - 1, Doubles(rows)), [](double /*zero*/, auto row, auto column) {
    return row == column ? 1.0 : 0.0;
  });
  for (const Doubles& places : mapOf(star, {.iterations = 50}))
    EXPECT_THAT(places, testing::Each(testing::DoubleNear(0, 100)));
}

}  // namespace
}  // namespace warplens::test
