// Each result is compared exactly with that of the CPU for the same rows in another order or in parts.
#include "compute/backend/summing.hpp"
#include "compute/kmeans/assign.hpp"
#include "compute/kmeans/pca.hpp"
#include "compute/kmeans/silhouette.hpp"
#include "compute/phases/phases.hpp"
#include "compute/summary/rules.hpp"
#include "compute/summary/summary.hpp"
#include "tests/compute/messy_values.hpp"
#include "tests/support/backend_test.hpp"

namespace warplens::test {
namespace {

class Reproducibility : public BackendTest {
 protected:
  /// The rows fill many blocks and chunks, and end in a partial batch.
  static constexpr Index rows = 300'007;

  /// Three columns, of which the last is missing in some rows. A seed reorders the rows.
  static std::vector<Column> pointsOn(const Executor& device, std::uint64_t seed, double outlier = 0) {
    std::vector<Column> columns;
    for (int column = 0; column < 3; ++column) {
      Doubles values = ofManySizes<double>(20'011, -8, column, column);
      if (column == 0) values[5] = outlier;
      if (column == 2) std::fill_n(values.begin() + 100, 70, notANumber);
      columns.push_back({"x", toDevice(device, hostArray(shuffled(values, seed)))});
    }
    return columns;
  }

  [[nodiscard]] const Executor& host() const { return host_; }

 private:
  Executor host_{Device::cpu};
};

WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(Reproducibility);

auto figuresOf(const Spread& spread) {
  return std::tuple(spread.count, spread.sum, spread.mean, spread.deviation, spread.min, spread.max);
}

TEST_P(Reproducibility, OfTheMeanAndTheSpread) {
  const auto check = [&](const auto& values) {
    const Array inOrder = hostArray(values);
    const Array reordered = array(shuffled(values, 1));
    EXPECT_EQ(summarize(executor(), reordered).mean, summarize(host(), inOrder).mean);
    for (const Interval within : {Interval{-infinity, infinity}, Interval{0, 1e30}}) {
      if (const Spread expected = measureSpread(host(), inOrder, {}, within); expected.count > 0) {
        EXPECT_EQ(figuresOf(measureSpread(executor(), reordered, {}, within)), figuresOf(expected));
      }
    }
  };
  std::ranges::for_each(messyColumns<float>(rows), check);
  for (Doubles& values : messyColumns<double>(rows)) {
    std::ranges::copy(Doubles{notANumber, infinity, -infinity}, values.begin());
    check(values);
  }
  check(anyValues<std::int64_t>(rows, 1));
  check(anyValues<std::uint64_t>(rows, 2));
}

TEST_P(Reproducibility, OfMomentsMergedFromUnevenRanges) {
  for (const Doubles& values : messyColumns<double>(rows)) {
    const double scale = scaleToUnit(std::ranges::max(values));
    const auto momentsOf = [&](const Executor& device, const Doubles& range) {
      const Array onDevice = toDevice(device, hostArray(range));
      return sumRows(device, onDevice.size(),
                     summary::Moments{onDevice.view(), {}, {-infinity, infinity}, values[0], scale});
    };
    std::vector<summary::Moments::Value> parts;
    for (const Doubles& range : cutUnevenly(values, 1)) parts.push_back(momentsOf(executor(), range));
    const auto merged = mergeAll(shuffled(parts, 2));
    const auto whole = momentsOf(host(), values);
    EXPECT_EQ(merged.values.count(), rows);
    EXPECT_EQ(merged.values.sum().wideTotal(), whole.values.sum().wideTotal());
    EXPECT_EQ(merged.squares.wideTotal(), whole.squares.wideTotal());
  }
}

TEST_P(Reproducibility, OfKMeansFromTheSameSeed) {
  // The outlier has all of it done in float64.
  for (const double outlier : {0.0, 1e30}) {
    const auto figuresOn = [&](const Executor& device) {
      const std::vector<Column> columns = pointsOn(device, 1, outlier);
      const KMeansResult found = kmeans(device, columns, {.k = 5, .standardize = true, .maxIterations = 8});
      Doubles figures{found.inertia, silhouette(device, columns, found.clustering, 500, 1).score};
      for (const KMeansIteration& iteration : found.clustering.history) figures.push_back(iteration.inertia);
      return std::pair(figures, found.clustering.centers);
    };
    EXPECT_EQ(figuresOn(executor()), figuresOn(host()));
  }
}

TEST_P(Reproducibility, OfTheInertiaOfReorderedRows) {
  const auto figuresOn = [](const Executor& device, std::uint64_t seed) {
    const std::vector<Column> columns = pointsOn(device, seed);
    const KMeansResult assigned = assignClusters(device, columns, {{0, 0, 1}, {0, 0.1, -1}}, {1, 2, 3});
    // With one cluster, the start does not matter.
    return std::tuple(assigned.inertia, assigned.clustering.meansByColumn,
                      kmeans(device, columns, {.k = 1}).inertia);
  };
  EXPECT_EQ(figuresOn(executor(), 1), figuresOn(host(), 2));
}

TEST_P(Reproducibility, OfPrincipalComponents) {
  const auto figuresOn = [](const Executor& device, std::uint64_t seed) {
    const auto found = principalComponents(device, pointsOn(device, seed), true, 2);
    return std::tuple(found[0].share, found[0].loadings, found[1].share, found[1].loadings);
  };
  EXPECT_EQ(figuresOn(executor(), 1), figuresOn(host(), 2));
}

TEST_P(Reproducibility, OfPhasesInEitherFloatType) {
  std::vector<float> narrow = ofManySizes<float>(rows, -30, 3, 1);
  narrow[7] = std::numeric_limits<float>::quiet_NaN();
  const Doubles wide(narrow.begin(), narrow.end());
  const auto figuresOn = [](const Executor& device, const Array& values) {
    const Phases found = findPhases(device, values, {.k = 5, .maxIterations = 4, .tolerance = 0});
    return std::tuple(found.centers, found.sizes, found.inertia);
  };
  const auto expected = figuresOn(host(), hostArray(wide));
  EXPECT_EQ(figuresOn(executor(), array(shuffled(narrow, 1))), expected);
  EXPECT_EQ(figuresOn(executor(), array(shuffled(wide, 2))), expected);
}

}  // namespace
}  // namespace warplens::test
