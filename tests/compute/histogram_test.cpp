#include "compute/histogram/histogram.hpp"

#include "tests/support/backend_test.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

using testing::Each;
using testing::ElementsAre;

WARPLENS_TEST_ON_BOTH_BACKENDS(Histograms);

/// Searches numpy.linspace's edges for each value.
Histogram searchEdges(const Doubles& values, Interval range, Index bins, Closed closed) {
  Histogram result{.counts = Indices(bins)};
  const double step = (range.high - range.low) / static_cast<double>(bins);
  for (Index i = 0; i < bins; ++i) result.edges.push_back(range.low + static_cast<double>(i) * step);
  result.edges.push_back(range.high);

  for (const double value : values) {
    if (std::isnan(value)) {
      ++result.missing;
    } else if (value < range.low || value > range.high) {
      ++(value < range.low ? result.below : result.above);
    } else {
      const auto after = closed == Closed::left ? std::ranges::upper_bound(result.edges, value)
                                                : std::ranges::lower_bound(result.edges, value);
      ++result.counts[std::clamp<Index>(after - result.edges.begin() - 1, 0, bins - 1)];
    }
  }
  return result;
}

void expectExact(const Executor& executor, const Array& onHost, Interval range, Index bins) {
  const auto fields = [](const Histogram& one) {
    return std::tie(one.edges, one.counts, one.below, one.above, one.missing);
  };
  for (const Closed closed : {Closed::left, Closed::right}) {
    EXPECT_EQ(fields(histogram(executor, toDevice(executor, onHost), {bins, range, closed})),
              fields(searchEdges(hostValues(onHost), range, bins, closed)))
        << onHost.size() << " of " << nameOf(onHost.type()) << " in " << bins << " bins";
  }
}

TEST_P(Histograms, MatchASearchOfTheEdgesForEveryTypeAndSize) {
  forEachScalarType([&]<class T>(T) {
    const auto [least, most] = std::ranges::minmax(anyValues<T>(100, 1));
    for (const Index size : std::span(awkwardSizes).subspan(1)) {
      expectExact(executor(), hostArray(anyValues<T>(size, size)),
                  {static_cast<double>(least), static_cast<double>(most)}, 51);
    }
  });
}

TEST_P(Histograms, AreExactWhereverTheCountersLive) {
  const Array values = hostArray(sample<float>(200'000, std::normal_distribution(100.0, 30.0), 1));
  for (const Index bins : {1, 256, 4096, 12'285, 12'286, 1'000'000}) {
    expectExact(executor(), values, {0, 200}, bins);
  }
}

TEST_P(Histograms, PlaceValuesOnAndBesideEachEdge) {
  for (const Interval range : {Interval{0, 1},
                               {-0.3, 0.7},
                               {1.7e9, 1.7e9 + 100},
                               {-1e300, 1e300},
                               {1e-300, 3e-300},
                               {16'777'000, 16'777'300}}) {
    for (const Index bins : {3, 10, 1000}) {
      Doubles doubles;
      std::vector<float> floats;
      for (const double edge : searchEdges({}, range, bins, Closed::left).edges) {
        doubles.insert(doubles.end(),
                       {std::nextafter(edge, -infinity), edge, std::nextafter(edge, infinity)});
        const auto near = static_cast<float>(std::clamp(edge, -1e38, 1e38));
        floats.insert(floats.end(), {std::nextafter(near, -3e38F), near, std::nextafter(near, 3e38F)});
      }
      expectExact(executor(), hostArray(doubles), range, bins);
      expectExact(executor(), hostArray(floats), range, bins);
    }
  }
}

TEST_P(Histograms, BinTheTrueValuesOfAScaledScan) {
  const auto stored = anyValues<std::uint8_t>(10'000, 2);
  expectExact(executor(), hostArray(stored, {.slope = 0.1, .intercept = -3}), {0, 20}, 40);
  expectExact(executor(), hostArray(stored, {.slope = -2, .intercept = 100}), {-300, 60}, 90);
}

TEST_P(Histograms, CountInfinitiesOutsideAndGapsAsMissing) {
  const Histogram floats =
      histogram(executor(), array(Doubles{-infinity, 1, notANumber, 3, infinity, infinity}), {.bins = 2});
  EXPECT_THAT(floats.edges, ElementsAre(1, 2, 3));
  EXPECT_THAT(floats.counts, ElementsAre(1, 1));
  EXPECT_EQ(std::tie(floats.below, floats.above, floats.missing), std::tuple(1, 2, 1));

  Gappy<std::int16_t> integers(5000);
  for (std::size_t i = 0; i < integers.size(); i += 3) integers[i] = i % 100;
  expectExact(executor(), hostArray(integers), {0, 90}, 9);
}

TEST_P(Histograms, CountOneValuePastWhereAFloatCounterStops) {
  constexpr Index size = (1 << 24) + 3;
  const Histogram counted =
      histogram(executor(), Array(executor().filled<std::uint8_t>(size, 7)), {.bins = 1});
  EXPECT_THAT(counted.edges, ElementsAre(6.5, 7.5));
  EXPECT_THAT(counted.counts, ElementsAre(size));
}

TEST_P(Histograms, GiveWholeNumbersBinsWithNoComb) {
  for (const int distinct : {6, 64, 1000}) {
    std::vector<int> values(std::size_t{20} * distinct);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<int>(i % distinct) - 3;
    Histogram counted = histogram(executor(), array(values), {});
    EXPECT_EQ(counted.edges.front(), -3.5);
    counted.counts.pop_back();  // It may reach past the greatest value.
    EXPECT_THAT(counted.counts, Each(20 * std::llround(counted.edges[1] - counted.edges[0])));
  }
}

TEST_P(Histograms, Accumulate) {
  const Histogram counted = histogram(executor(), array(Doubles{-1, 0.5, 1.5, 1.5, 2.5}),
                                      {.bins = 3, .range = Interval{0, 3}, .cumulative = true});
  EXPECT_THAT(counted.counts, ElementsAre(1, 3, 4));
}

TEST_P(Histograms, CountTextByCategory) {
  const Column text = column(Texts{"pear", "", "Apple", "pear", "Éclair"});
  const Histogram counted = countCategories(executor(), text);
  EXPECT_THAT(*text.dictionary, ElementsAre("Apple", "pear", "Éclair"));
  EXPECT_THAT(counted.counts, ElementsAre(1, 2, 1));
  EXPECT_EQ(counted.missing, 1);
}

TEST_P(Histograms, RefuseWhatCannotBeCounted) {
  const auto refusal = [&](const Doubles& values, const HistogramParameters& parameters) {
    return errorOf([&] { histogram(executor(), array(values), parameters); });
  };
  EXPECT_THAT(refusal({}, {}), mentions("no value"));
  EXPECT_THAT(refusal({notANumber}, {}), mentions("no value"));
  EXPECT_THAT(refusal({1}, {.bins = 0}), mentions("[bins]"));
  EXPECT_THAT(refusal({1}, {.range = Interval{2, 1}}), mentions("[range]"));
  EXPECT_THAT(refusal({1}, {.bins = 100, .range = Interval{1, 1 + 1e-15}}), mentions("[bins]", "too narrow"));
}

TEST(CentralRange, LeavesOutTheTails) {
  const Histogram counted{.edges = {0, 1, 2, 3, 4, 5}, .counts = {1, 0, 96, 2, 1}};
  EXPECT_EQ(centralRange(counted, 0.015), (Interval{2, 4}));
  EXPECT_EQ(centralRange(counted, 0), (Interval{0, 5}));
}

}  // namespace
}  // namespace warplens::test
