#include "compute/rows/order.hpp"

#include <numeric>

#include "compute/rows/gather.hpp"
#include "compute/summary/quantiles.hpp"
#include "compute/summary/spread.hpp"
#include "tests/support/backend_test.hpp"

namespace warplens::test {
namespace {

using testing::DoubleEq;
using testing::ElementsAre;
using testing::IsNan;

WARPLENS_TEST_ON_BOTH_BACKENDS(Order);

TEST_P(Order, EqualsAStableSortForEveryTypeAndSize) {
  forEachScalarType([&]<class T>(T) {
    for (const Index size : awkwardSizes) {
      const std::vector<T> values = anyValues<T>(size, size);
      const bool descending = size % 2 == 1;
      Indices expected(size);
      std::iota(expected.begin(), expected.end(), 0);
      std::ranges::stable_sort(expected, [&](Index a, Index b) {
        return descending ? values[b] < values[a] : values[a] < values[b];
      });
      EXPECT_EQ(executor().download(sortedRows(executor(), array(values), descending)), expected);
    }
  });
}

TEST_P(Order, PutsMissingValuesLastEitherWay) {
  const Array values = array(Doubles{notANumber, infinity, 0.0, -infinity, -0.0, 2});
  EXPECT_THAT(executor().download(sortedRows(executor(), values, false)), ElementsAre(3, 2, 4, 5, 1, 0));
  EXPECT_THAT(executor().download(sortedRows(executor(), values, true)), ElementsAre(1, 5, 2, 4, 3, 0));
  EXPECT_THAT(executor().download(sortedRows(executor(), array(Gappy<int>{{}, 4, {}, -1}), false)),
              ElementsAre(3, 1, 0, 2));
}

TEST_P(Order, KeepsTheSelectedAndFindsTheGreatest) {
  const Selection selection{executor().upload<std::uint8_t>({1, 0, 1, 1}), 3};
  EXPECT_THAT(
      executor().download(keepSelected(executor(), executor().upload<Index>({3, 1, 0, 2}), selection)),
      ElementsAre(3, 0, 2));
  const Array values = array(Gappy<int>{5, 9, {}, 5, 7, 5});
  EXPECT_THAT(executor().download(greatestRows(executor(), values, 4)), ElementsAre(1, 4, 0, 3));
  EXPECT_EQ(greatestRows(executor(), values, 100).size(), 5);
}

TEST_P(Order, ScattersRowsBackAmongMissingOnes) {
  const Table part{{column(Gappy<int>{7, {}}, "n"), column(std::vector<float>{1.5, 2.5}, "x")}};
  const Table whole = scatter(executor(), part, executor().upload<Index>({2, 0}), 3);
  EXPECT_THAT(valuesOf(whole.columns[0].values), ElementsAre(IsNan(), IsNan(), 7));
  EXPECT_THAT(valuesOf(whole.columns[1].values), ElementsAre(2.5, IsNan(), 1.5));
}

TEST_P(Order, FindsWhatSortingWouldPutAtARank) {
  forEachScalarType([&]<class T>(T) {
    for (const Index size : {2, 33, 16'385, 300'007}) {
      const std::vector<T> values = anyValues<T>(size, size);
      auto flags = uniformIntegers<std::uint8_t>(size, 0, 1, 3);
      flags[0] = 1;
      Doubles kept;
      for (Index row = 0; row < size; ++row) {
        if (flags[row] != 0) kept.push_back(static_cast<double>(values[row]));
      }
      std::ranges::sort(kept);
      const Indices ranks{0, std::ssize(kept) / 3, std::ssize(kept) - 1};
      const auto deviceFlags = executor().upload(flags);
      EXPECT_THAT(valuesAtRanks(executor(), array(values), ranks, {deviceFlags.data()}),
                  ElementsAre(kept[ranks[0]], kept[ranks[1]], kept[ranks[2]]));
    }
  });
}

TEST_P(Order, InterpolatesQuartilesAndMeasuresSpreadFarFromZero) {
  constexpr double far = 1e15;
  const Array values = array(Doubles{far + 8, notANumber, far + 1, infinity, far + 2, far + 5});
  EXPECT_THAT(quantiles(executor(), values, 4, {0.25, 0.5, 0.75}),
              ElementsAre(far + 1.75, far + 3.5, far + 5.75));
  const Spread spread = measureSpread(executor(), values);
  EXPECT_EQ(spread.count, 4);
  EXPECT_EQ(spread.mean, far + 4);
  EXPECT_THAT(spread.sampleDeviation(), DoubleEq(std::sqrt(10.0)));
}

}  // namespace
}  // namespace warplens::test
