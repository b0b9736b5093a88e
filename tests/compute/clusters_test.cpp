// What is done with clusters once they are found.
#include "compute/kmeans/assign.hpp"
#include "compute/kmeans/pca.hpp"
#include "compute/kmeans/renumber.hpp"
#include "compute/kmeans/silhouette.hpp"
#include "tests/support/backend_test.hpp"

namespace warplens::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::IsNan;
using testing::Pointwise;

WARPLENS_TEST_ON_BOTH_BACKENDS(Clusters);

double silhouetteByHand(const Doubles& x, const Doubles& y, const Doubles& labels, int k) {
  double total = 0;
  for (std::size_t row = 0; row < x.size(); ++row) {
    Doubles sums(k);
    Doubles counts(k);
    for (std::size_t other = 0; other < x.size(); ++other) {
      sums[std::llround(labels[other])] += std::hypot(x[row] - x[other], y[row] - y[other]);
      counts[std::llround(labels[other])] += other != row ? 1 : 0;
    }
    const auto own = std::llround(labels[row]);
    double nearest = infinity;
    for (int cluster = 0; cluster < k; ++cluster) {
      if (cluster != own) nearest = std::min(nearest, sums[cluster] / counts[cluster]);
    }
    const double within = sums[own] / counts[own];
    total += (nearest - within) / std::max(nearest, within);
  }
  return total / static_cast<double>(x.size());
}

TEST_P(Clusters, HaveTheSilhouetteOfItsDefinition) {
  const Doubles x = uniformReals<double>(700, 0, 9, 1);
  const Doubles y = uniformReals<double>(700, 1e6, 1e6 + 3, 2);
  const std::vector columns{column(x), column(y)};
  const Clustering found = kmeans(executor(), columns, {.k = 4}).clustering;
  const double expected = silhouetteByHand(x, y, valuesOf(found.labels), 4);
  EXPECT_NEAR(silhouette(executor(), columns, found, 700, 0).score, expected, 1e-6);
  const Silhouette sampled = silhouette(executor(), columns, found, 300, 0);
  EXPECT_EQ(sampled.rows, 300);
  EXPECT_NEAR(sampled.score, expected, 0.04);
  EXPECT_THAT(silhouette(executor(), columns, kmeans(executor(), columns, {.k = 1}).clustering, 700, 0).score,
              IsNan());
}

TEST_P(Clusters, AreGivenToNewRowsByScaledDistance) {
  const std::vector columns{column(Doubles{0, 4, notANumber, 2}), column(Doubles{90, 10, 0, 50})};
  const KMeansResult found = assignClusters(executor(), columns, {{0, 0}, {4, 100}, {99, 99}}, {1, 100});
  EXPECT_THAT(valuesOf(found.clustering.labels), ElementsAre(0, 1, IsNan(), 0));
  EXPECT_THAT(found.clustering.sizes, ElementsAre(2, 1, 0));
  EXPECT_NEAR(found.inertia, 0.81 + 0.81 + 4.25, 1e-12);
  EXPECT_EQ(found.missing, 1);
  EXPECT_THAT(found.clustering.meansByColumn,
              ElementsAre(ElementsAre(1, 4, IsNan()), ElementsAre(70, 10, IsNan())));
}

TEST_P(Clusters, CanBeStoppedAndThatStateMadeAgain) {
  const std::vector columns{column(uniformReals<float>(5000, 0, 1, 1)),
                            column(uniformReals<float>(5000, 0, 1, 2))};
  KMeansParameters parameters{.k = 9, .restarts = 3, .tolerance = 0};
  const KMeansResult stopped = kmeans(executor(), columns, parameters, [](const auto& snapshot) {
    return snapshot().start < 1 || snapshot().iterations() < 4;
  });
  parameters.stopAt = {1, 4};
  const KMeansResult again = kmeans(executor(), columns, parameters);
  EXPECT_FALSE(stopped.converged);
  EXPECT_EQ(again.clustering.centers, stopped.clustering.centers);
  EXPECT_TRUE(std::ranges::is_sorted(again.clustering.history, std::greater{}, &KMeansIteration::inertia));
  EXPECT_NEAR(again.clustering.history.back().inertia, again.inertia, again.inertia * 1e-4);
}

TEST_P(Clusters, AreProjectedOntoTheAxesOfAnEllipse) {
  // Offsets of ±10 along (0.6, 0.8, 0) and ±5 along (0.8, -0.6, 0), many times over.
  Doubles x;
  Doubles y;
  for (int row = 0; row < 40'000; ++row) {
    const double along = row % 2 == 0 ? 10 : -10;
    const double across = row % 4 < 2 ? 5 : -5;
    x.push_back(1e9 + 0.6 * along + 0.8 * across);
    y.push_back(0.8 * along - 0.6 * across);
  }
  x.push_back(notANumber);
  y.push_back(1000);
  const auto components =
      principalComponents(executor(), {column(x), column(y), column(Doubles(x.size(), 7))}, false, 2);
  EXPECT_THAT(components[0].loadings, Pointwise(DoubleNear(1e-6), Doubles{0.6, 0.8, 0}));
  EXPECT_THAT(components[1].loadings, Pointwise(DoubleNear(1e-6), Doubles{0.8, -0.6, 0}));
  EXPECT_NEAR(components[0].share, 0.8, 1e-6);
  EXPECT_NEAR(valuesOf(components[0].scores)[1], -10, 1e-4);
  EXPECT_NEAR(valuesOf(components[1].scores)[1], 5, 1e-4);
  EXPECT_THAT(valuesOf(components[0].scores).back(), IsNan());
}

TEST_P(Clusters, AreProjectedWithEveryDigitOfASmallColumn) {
  // The signs of these are orthogonal, so the components are the first column and the sum and difference of
  // the others.
  Doubles huge;
  Doubles small;
  Doubles other;
  for (int row = 0; row < 800; ++row) {
    const auto sign = [row](int bit) { return (row >> bit & 1) != 0 ? 1.0 : -1.0; };
    huge.push_back(1e12 * sign(0));
    small.push_back(1e-3 * (6 * sign(1) + 4 * sign(2)));
    other.push_back(1e-3 * (8 * sign(1) - 3 * sign(2)));
  }
  const auto components =
      principalComponents(executor(), {column(small), column(huge), column(other)}, false, 3);
  EXPECT_THAT(components[1].loadings, Pointwise(DoubleNear(1e-6), Doubles{0.6, 0, 0.8}));
  EXPECT_THAT(components[2].loadings, Pointwise(DoubleNear(1e-6), Doubles{0.8, 0, -0.6}));
  EXPECT_NEAR(components[1].share / 1e-28, 1, 1e-5);
  EXPECT_NEAR(valuesOf(components[1].scores)[2], 0.01, 1e-8);
}

TEST_P(Clusters, KeepTheirRowsUnderOtherNumbers) {
  const Clustering found =
      kmeans(executor(), {column(Doubles{0, 1, notANumber, 50, 20})}, {.k = 3, .start = KMeansStart::maxMin})
          .clustering;
  const Clustering turned = renumbered(executor(), found, {2, 0, 1});
  EXPECT_THAT(valuesOf(turned.labels), ElementsAre(2, 2, IsNan(), 0, 1));
  EXPECT_THAT(turned.sizes, ElementsAre(1, 1, 2));
  EXPECT_THAT(turned.centers, ElementsAre(Doubles{50}, Doubles{20}, Doubles{0.5}));
}

}  // namespace
}  // namespace warplens::test
