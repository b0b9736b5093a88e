#include <numeric>

#include "compute/groups/split.hpp"
#include "compute/histogram/weighted.hpp"
#include "compute/summary/weighted.hpp"
#include "tests/compute/messy_values.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;
using testing::IsNan;

WARPLENS_TEST_ON_BOTH_BACKENDS(LogarithmicBins);

TEST_P(LogarithmicBins, PutTheirEdgesOnPowersOfTen) {
  const Array values = array(Doubles{-1, 0, 0.01, 0.1, 0.5, 1, 10, 99, 100, infinity, notANumber});
  const Histogram left = histogram(executor(), values, {.bins = 4, .logarithmic = true});
  EXPECT_THAT(left, testing::FieldsAre(ElementsAre(0.01, 0.1, 1, 10, 100), ElementsAre(1, 2, 1, 3), 2, 1, 1));
  EXPECT_THAT(histogram(executor(), values, {.bins = 4, .closed = Closed::right, .logarithmic = true}).counts,
              ElementsAre(2, 2, 1, 2));
  EXPECT_THAT(histogram(executor(), array(Indices{0, 8}), {.bins = 1, .logarithmic = true}).edges,
              ElementsAre(4, 16));
}

TEST_P(LogarithmicBins, CountExactlyAgainstTheirEdges) {
  const HistogramParameters parameters{.range = Interval{1e-3, 700}, .logarithmic = true};
  const std::vector<float> values = ofManySizes<float>(300'007, -15, 15, 1);
  const Histogram found = histogram(executor(), array(values), parameters);
  Indices expected(found.counts.size());
  for (const float value : values) {
    if (value >= 1e-3 && value < 700)
      ++expected[std::ranges::upper_bound(found.edges, value) - found.edges.begin() - 1];
  }
  EXPECT_EQ(found.counts, expected);
  EXPECT_THAT(splitHistogram(executor(), array(values), found, parameters, {}), ElementsAre(expected));
  EXPECT_NEAR(found.edges[1] / found.edges[0], found.edges[51] / found.edges[50], 1e-12);
}

TEST_P(LogarithmicBins, NeedPositiveValues) {
  EXPECT_THAT(errorOf([&] { histogram(executor(), array(Doubles{0, -1}), {.logarithmic = true}); }),
              mentions("[log]", "above zero"));
  EXPECT_THAT(errorOf([&] {
                histogram(executor(), array(Doubles{1}), {.range = Interval{0, 2}, .logarithmic = true});
              }),
              mentions("[range]", "above zero"));
}

WARPLENS_TEST_ON_BOTH_BACKENDS(Weights);

TEST_P(Weights, SumInEachBinHoweverHeavyTheOthersAre) {
  for (const Index size : {33, 300'007}) {
    const auto values = uniformReals<float>(size, -1, 5, 1);
    const auto labels = uniformIntegers<std::int8_t>(size, 0, 2, 2);
    const auto flags = uniformIntegers<std::uint8_t>(size, 0, 1, 3);
    Doubles weights = uniformReals<double>(size, -0.2, 1, 4);
    std::vector expected(4, std::vector<long double>(4));
    for (Index row = 0; row < size; ++row) {
      weights[row] = row % 9 == 0 ? notANumber : std::ldexp(weights[row], 200 * labels[row] - 200);
      if (row % 9 != 0 && flags[row] != 0 && values[row] >= 0 && values[row] < 4)
        expected[labels[row]][static_cast<int>(values[row])] += weights[row];
    }
    const HistogramParameters parameters{.bins = 4, .range = Interval{0, 4}};
    const Histogram whole = histogram(executor(), array(values), parameters);
    const auto weigh = [&](const auto& reorder) {
      const Groups groups = findGroups(executor(), column(reorder(labels)), 10);
      const auto kept = executor().upload(reorder(flags));
      return weighHistogram(executor(), array(reorder(values)), array(reorder(weights)), whole, parameters,
                            groups.view(), {kept.data()});
    };
    const auto found = weigh(std::identity{});
    ASSERT_EQ(found.size(), 4);
    for (int place = 0; place < 16; ++place)
      EXPECT_DOUBLE_EQ(found[place / 4][place % 4], static_cast<double>(expected[place / 4][place % 4]));
    EXPECT_EQ(weigh([](const auto& some) { return shuffled(some, 5); }), found);
  }
}

TEST_P(Weights, AccumulateOverCategories) {
  const Column text = column(Texts{"b", "a", "", "b", "c"});
  const Array weights = array(Gappy<int>{2, 5, 100, -7, std::nullopt});
  const Histogram whole = countCategories(executor(), text);
  EXPECT_THAT(weighHistogram(executor(), text.values, weights, whole, {}),
              ElementsAre(ElementsAre(5, -5, 0)));
  EXPECT_THAT(
      weighHistogram(executor(), text.values, weights, whole, {.cumulative = true, .logarithmic = true}),
      ElementsAre(ElementsAre(5, 0, 0)));
}

TEST_P(Weights, GiveTheQuantilesAndTheMeanOfRepeatedRows) {
  const Doubles shares{0, 0.1, 0.25, 0.5, 0.9, 0.3, 1};
  forEachScalarType([&]<class T>(T) {
    for (const Index size : {2, 257, 20'011}) {
      const std::vector<T> values = anyValues<T>(size, 1);
      Doubles weights = sample<double>(size, std::uniform_int_distribution(0, 3), 2);
      weights.front() = 1;
      weights.back() = notANumber;
      Doubles repeated;
      for (Index row = 0; row + 1 < size; ++row)
        repeated.insert(repeated.end(), std::llround(weights[row]), static_cast<double>(values[row]));
      std::ranges::sort(repeated);
      const auto count = static_cast<double>(repeated.size());
      Doubles expected;
      for (const double share : shares)
        expected.push_back(repeated[std::llround(std::max(std::ceil(share * count - 1e-9), 1.0)) - 1]);
      for (double& weight : weights) weight *= 0x1.23456789p-9;
      EXPECT_EQ(weightedQuantiles(executor(), array(values), array(weights), shares), expected);
      const auto mean = static_cast<double>(std::accumulate(repeated.begin(), repeated.end(), 0.0L) / count);
      EXPECT_NEAR(weightedMean(executor(), array(values), array(weights)), mean, 1e-13 * std::abs(mean));
    }
  });
}

TEST_P(Weights, ReachAShareExactly) {
  const Array values = array(Doubles{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, infinity, notANumber});
  EXPECT_THAT(weightedQuantiles(executor(), values, array(Doubles(12, 0.1)), {0.1, 0.3, 0.7}),
              ElementsAre(1, 3, 7));
  EXPECT_EQ(weightedMean(executor(), values, array(Indices(12, 3))), 5.5);
  EXPECT_THAT(weightedQuantiles(executor(), values, array(Doubles(12, 0)), {0.5}), ElementsAre(IsNan()));
  EXPECT_THAT(weightedMean(executor(), values, array(Doubles(12, 0))), IsNan());
}

TEST_P(Weights, MustBeNeitherNegativeNorInfinite) {
  const Array values = array(Doubles{1, 2});
  EXPECT_THAT(errorOf([&] { weightedMean(executor(), values, array(Doubles{1, -2})); }),
              mentions("[weight]", "-2"));
  EXPECT_THAT(errorOf([&] { weightedQuantiles(executor(), values, array(Doubles{1, infinity}), {0.5}); }),
              mentions("[weight]", "infinite"));
}

}  // namespace
}  // namespace warplens::test
