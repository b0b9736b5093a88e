#include "compute/kmeans/kmeans.hpp"

#include "compute/kmeans/lloyd.hpp"
#include "tests/compute/kmeans_reference.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

using testing::DoubleNear;
using testing::Each;
using testing::ElementsAre;
using testing::IsNan;
using testing::Pointwise;
using testing::UnorderedElementsAre;

WARPLENS_TEST_ON_BOTH_BACKENDS(KMeans);

/// Row i is in blob i % blobs. Their deviation is 1, and their centres lie within `extent` of `offset`.
Rows makeBlobs(Index size, int columns, int blobs, double extent, double offset = 0) {
  const Doubles centers = uniformReals<double>(Index{blobs} * columns, offset, offset + extent, blobs);
  const Doubles noise = sample<double>(size * columns, std::normal_distribution(), size);
  Rows rows(size, Doubles(columns));
  for (Index row = 0; row < size; ++row) {
    for (int i = 0; i < columns; ++i)
      rows[row][i] = centers[row % blobs * columns + i] + noise[row * columns + i];
  }
  return rows;
}

std::vector<Column> columnsOf(const Executor& executor, const Rows& rows) {
  std::vector<Column> columns;
  for (std::size_t i = 0; i < rows.front().size(); ++i) {
    Doubles values;
    for (const Doubles& row : rows) values.push_back(row[i]);
    columns.push_back({defaultColumnName(std::ssize(columns)), toDevice(executor, hostArray(values))});
  }
  return columns;
}

KMeansResult cluster(const Executor& executor, const Rows& rows, const KMeansParameters& parameters) {
  return kmeans(executor, columnsOf(executor, rows), parameters);
}

void expectPartition(const Executor& executor, const KMeansResult& found, const Partition& expected) {
  EXPECT_EQ(hostValues(toHost(executor, found.clustering.labels)), expected.labels);
  EXPECT_EQ(found.clustering.sizes, expected.sizes);
  EXPECT_NEAR(found.inertia, expected.inertia, 1e-9 * expected.inertia);
  for (std::size_t i = 0; i < expected.centers.size(); ++i) {
    const double precision = 1e-9 + 1e-14 * std::abs(expected.centers[i].front());
    EXPECT_THAT(found.clustering.centers[i], Pointwise(DoubleNear(precision), expected.centers[i]));
  }
}

void expectTextbookResult(const Executor& executor, const Rows& rows, int k) {
  SCOPED_TRACE(testing::Message() << rows.size() << " x " << rows.front().size() << ", k = " << k);
  const KMeansResult found = cluster(executor, rows, {.k = k, .start = KMeansStart::maxMin, .tolerance = 0});
  EXPECT_TRUE(found.converged);
  expectPartition(executor, found, naiveLloyd(rows, farthestFirst(rows, k)));
}

TEST_P(KMeans, MatchesTheTextbookAtEverySize) {
  for (const Index size : std::span(awkwardSizes).subspan(1)) {
    // Blobs overlap only where there are too few rows for one to lie within float32's error of a border.
    expectTextbookResult(executor(), makeBlobs(size, 2, 5, size < 1000 ? 6 : 300), size == 1 ? 1 : 5);
  }
}

TEST_P(KMeans, MatchesTheTextbookForAnyNumberOfColumnsAndClusters) {
  for (const int columns : {1, 3, 5, 33}) {
    for (const int k : {1, 4, 9, 16, 17}) expectTextbookResult(executor(), makeBlobs(300, columns, k, 8), k);
  }
  expectTextbookResult(executor(), makeBlobs(1500, 64, 100, 10), 100);  // Too many sums for shared memory.
}

TEST_P(KMeans, ClustersDataFarFromZero) {
  expectTextbookResult(executor(), makeBlobs(2000, 2, 4, 60, 1.7e9), 4);
}

TEST_P(KMeans, EndsWithEveryRowAtItsNearestCentre) {
  const Rows rows = makeBlobs(20'000, 3, 6, 5);
  const KMeansResult found = cluster(executor(), rows, {.k = 11, .maxIterations = 5000, .tolerance = 0});
  ASSERT_TRUE(found.converged);

  const Partition partition = partitionBy(rows, valuesOf(found.clustering.labels), 11);
  expectPartition(executor(), found, partition);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const Doubles& own = partition.centers[static_cast<std::size_t>(partition.labels[row])];
    const Doubles& nearest = partition.centers[nearestOf(partition.centers, rows[row])];
    ASSERT_NEAR(squaredDistance(rows[row], own), squaredDistance(rows[row], nearest), 1e-4);
  }
}

TEST_P(KMeans, FindsEveryBlobFromAllRowsOrFromASample) {
  for (const Index perBlob : {50, 12'000}) {
    const KMeansResult found = cluster(executor(), makeBlobs(20 * perBlob, 4, 20, 1000), {.k = 20});
    EXPECT_THAT(found.clustering.sizes, Each(perBlob));
  }
}

TEST_P(KMeans, FindsRareRowsThatTheSampleMisses) {
  Doubles values(3'000'000);
  values[17] = 1;
  values[2'000'000] = 2;
  EXPECT_THAT(kmeans(executor(), {column(values)}, {.k = 3}).clustering.sizes,
              UnorderedElementsAre(2'999'998, 1, 1));
}

TEST_P(KMeans, RepeatsBitForBitUnderASeed) {
  const Rows rows = makeBlobs(50'000, 2, 3, 4);
  const KMeansResult first = cluster(executor(), rows, {.k = 7, .seed = 5});
  const KMeansResult again = cluster(executor(), rows, {.k = 7, .seed = 5});
  EXPECT_EQ(first.clustering.centers, again.clustering.centers);
  EXPECT_EQ(first.inertia, again.inertia);
  EXPECT_NE(first.clustering.centers, cluster(executor(), rows, {.k = 7, .seed = 6}).clustering.centers);
}

TEST_P(KMeans, GivesTheSameClustersAsTheCpu) {
  const Rows rows = makeBlobs(50'000, 6, 3, 4);
  EXPECT_EQ(cluster(executor(), rows, {.k = 12}).clustering.centers,
            cluster(Executor(Device::cpu), rows, {.k = 12}).clustering.centers);
}

TEST_P(KMeans, KeepsTheBestOfItsRestarts) {
  const Rows rows = makeBlobs(600, 2, 1, 0);
  int improved = 0;
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    Doubles inertias;
    for (int restarts = 1; restarts <= 6; ++restarts)
      inertias.push_back(cluster(executor(), rows, {.k = 15, .restarts = restarts, .seed = seed}).inertia);
    EXPECT_TRUE(std::ranges::is_sorted(inertias, std::greater{}));
    improved += inertias.back() < inertias.front() ? 1 : 0;
  }
  EXPECT_GE(improved, 2);  // For one seed in six, the first try is the best.
}

TEST_P(KMeans, StandardisesAndAnswersInTheDataUnits) {
  // The gap is in the first column, but the second spreads a thousand times as far.
  const Rows rows{{0, 0}, {0, 1000}, {0, 2000}, {1, 500}, {1, 1500}, {1, 2500}};
  const KMeansResult plain = cluster(executor(), rows, {.start = KMeansStart::maxMin});
  const KMeansResult scaled = cluster(executor(), rows, {.restarts = 10, .standardize = true});
  EXPECT_THAT(valuesOf(plain.clustering.labels), ElementsAre(0, 0, 1, 0, 1, 1));
  EXPECT_THAT(scaled.clustering.centers, UnorderedElementsAre(Doubles{0, 1000}, Doubles{1, 1500}));
  EXPECT_NEAR(scaled.inertia, 6 * 4e6 / 4.375e6, 1e-9);
}

TEST_P(KMeans, LeavesOutRowsWithAMissingValue) {
  const KMeansResult found =
      kmeans(executor(), {column(Doubles{notANumber, 0, 1, 50, 10}), column(Gappy<int>{9, 0, 0, {}, 0})},
             {.start = KMeansStart::maxMin});
  EXPECT_THAT(valuesOf(found.clustering.labels), ElementsAre(IsNan(), 0, 0, IsNan(), 1));
  EXPECT_EQ(found.clustering.centers, (Rows{{0.5, 0}, {10, 0}}));
  EXPECT_EQ(found.missing, 2);
}

TEST_P(KMeans, GivesATieToTheLowestIndex) {
  const KMeansResult found =
      cluster(executor(), {{0}, {2}, {-2}, {1}}, {.k = 3, .start = KMeansStart::maxMin, .maxIterations = 1});
  EXPECT_THAT(valuesOf(found.clustering.labels), ElementsAre(0, 1, 2, 0));
}

TEST_P(KMeans, GivesAnEmptiedClusterTheFarthestRow) {
  const auto points = clustering::preparePoints(executor(), {column(Doubles{0, 1, 2, 9})});
  const auto at = [&](double value) {
    return static_cast<float>((value - points.axes[0].offset) * points.axes[0].scale);
  };
  clustering::Lloyd lloyd(executor(), points, {at(-20), at(1)});
  lloyd.iterate();
  EXPECT_THAT(valuesOf(lloyd.snapshot().labels), ElementsAre(1, 1, 1, 0));
  EXPECT_EQ(lloyd.snapshot().centers, (Rows{{9}, {1}}));
}

TEST_P(KMeans, StopsAtTheLimitOrTheToleranceAndShowsEachIteration) {
  const auto columns = columnsOf(executor(), makeBlobs(5000, 2, 1, 0));
  std::vector<int> seen;
  const auto observe = [&](const auto& snapshot) {
    seen.push_back(snapshot().iterations());
    return true;
  };
  EXPECT_FALSE(kmeans(executor(), columns, {.k = 9, .maxIterations = 3, .tolerance = 0}, observe).converged);
  EXPECT_THAT(seen, ElementsAre(1, 2, 3));

  const KMeansResult loose = kmeans(executor(), columns, {.k = 9, .tolerance = 0.01});
  EXPECT_TRUE(loose.converged);
  EXPECT_LT(loose.clustering.iterations(), kmeans(executor(), columns, {.k = 9}).clustering.iterations());
}

TEST_P(KMeans, RefusesWhatCannotBeClustered) {
  const auto refusal = [&](const std::vector<Column>& columns, KMeansStart start = KMeansStart::plusPlus) {
    return errorOf([&] { kmeans(executor(), columns, {.k = 3, .start = start}); });
  };
  const Column twoValues = column(Doubles{1, 2, 1, 2});
  EXPECT_THAT(refusal({column(Doubles{-1.7e308, 0, 1.7e308})}), mentions("[columns]", "too large"));
  EXPECT_THAT(refusal({column(Doubles{-2e200, -1e200, 1e200, 2e200})}),
              mentions("[standardize]", "too large"));
  EXPECT_THAT(refusal({twoValues}), mentions("[k]", "2 distinct rows"));
  EXPECT_THAT(refusal({twoValues}, KMeansStart::maxMin), mentions("[k]", "2 distinct rows"));
  EXPECT_THAT(refusal({}), mentions("[columns]"));
  EXPECT_THAT(refusal({column(Doubles{}, "depth")}), mentions("\"depth\" is empty"));
  EXPECT_THAT(refusal({column(Doubles{1, 2, infinity}, "depth")}), mentions("\"depth\"", "infinite"));
  EXPECT_THAT(refusal({column(Texts{"a", "b", "c"}, "name")}), mentions("\"name\" is text"));
  EXPECT_THAT(refusal({column(Gappy<int>{1, {}}), column(Gappy<int>{{}, 1})}), mentions("no row"));
}

TEST_P(KMeans, CanBeCancelled) {
  EXPECT_THROW(kmeans(stopped(), {column(Doubles{1, 2, 3})}, {}), Cancelled);
}

TEST_P(KMeans, GivesAFarOutlierAClusterAndFindsTheOthersAsWithoutIt) {
  for (const Index perBlob : {100, 30'000}) {
    for (const double far : {1e9, -1e15, 1e38}) {
      for (const bool standardize : {false, true}) {
        SCOPED_TRACE(testing::Message() << perBlob << " in each, " << far << ", " << standardize);
        Rows rows = makeBlobs(3 * perBlob, 2, 3, 2000);
        rows.insert(rows.begin() + 33, {far, 0});
        const KMeansResult found = cluster(executor(), rows, {.k = 4, .standardize = standardize});
        EXPECT_THAT(found.clustering.sizes, UnorderedElementsAre(1, perBlob, perBlob, perBlob));
        EXPECT_THAT(found.columnsWithOutliers, ElementsAre(0));
        const Partition partition = partitionBy(rows, valuesOf(found.clustering.labels), 4);
        if (!standardize) expectPartition(executor(), found, partition);
      }
    }
  }
}

TEST_P(KMeans, MatchesTheTextbookWhereFloat32IsTooCoarse) {
  Rows rows = makeBlobs(400, 2, 4, 30);
  for (std::size_t row = 0; row < rows.size(); row += 2) rows[row][0] += 1e10;
  expectTextbookResult(executor(), rows, 4);
  EXPECT_EQ(cluster(executor(), rows, {.k = 4}).clustering.centers,
            cluster(Executor(Device::cpu), rows, {.k = 4}).clustering.centers);
}

TEST_P(KMeans, TakesALongTailForNoOutlier) {
  const Doubles incomes = sample<double>(50'000, std::lognormal_distribution(10.0, 1.5), 1);
  EXPECT_THAT(kmeans(executor(), {column(incomes)}, {.k = 3}).columnsWithOutliers, testing::IsEmpty());
}

}  // namespace
}  // namespace warplens::test
