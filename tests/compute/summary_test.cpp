#include "compute/summary/summary.hpp"

#include "compute/summary/spread.hpp"
#include "tests/support/backend_test.hpp"

namespace warplens::test {
namespace {

WARPLENS_TEST_ON_BOTH_BACKENDS(Summarize);

TEST_P(Summarize, MatchesAPlainLoopForEveryTypeAndSize) {
  forEachScalarType([&]<class T>(T) {
    for (const Index size : std::span(awkwardSizes).subspan(1)) {
      const std::vector<T> values = anyValues<T>(size, size);
      long double sum = 0;
      for (const T value : values) sum += value;

      const Summary summary = summarize(executor(), array(values));
      EXPECT_EQ(summary.finite, size);
      EXPECT_EQ(summary.min, static_cast<double>(std::ranges::min(values)));
      EXPECT_EQ(summary.max, static_cast<double>(std::ranges::max(values)));
      EXPECT_NEAR(summary.mean, static_cast<double>(sum / size), 1e-12 * std::max(summary.max, -summary.min));
    }
  });
}

TEST_P(Summarize, LeavesOutMissingAndInfiniteValues) {
  const Summary floats = summarize(executor(), array(Doubles{notANumber, 1, infinity, 4, -infinity}));
  EXPECT_EQ(std::tie(floats.finite, floats.infinite, floats.missing), std::tuple(2, 2, 1));
  EXPECT_EQ(std::tie(floats.min, floats.max, floats.mean), std::tuple(1, 4, 2.5));

  const Summary integers = summarize(executor(), array(Gappy<int>{5, {}, 7}));
  EXPECT_EQ(std::tie(integers.missing, integers.min, integers.mean), std::tuple(1, 5, 6));
}

TEST_P(Summarize, KeepsEveryDigitOfLargeIntegers) {
  constexpr Index large = (Index{1} << 62) + 1;
  const Summary summary = summarize(executor(), array(Indices{large + 2, large}));
  EXPECT_TRUE(summary.storedMin == large && summary.storedMax == large + 2);
}

TEST_P(Summarize, AppliesANegativeSlope) {
  const Summary summary = summarize(executor(), array<std::uint8_t>({0, 10}, {.slope = -2, .intercept = 1}));
  EXPECT_EQ(std::tie(summary.min, summary.max, summary.mean), std::tuple(-19, 1, -9));
}

TEST_P(Summarize, TellsWholeFloatsFromOthers) {
  EXPECT_TRUE(summarize(executor(), array<float>({1, -3, 16'000'000})).whole);
  EXPECT_FALSE(summarize(executor(), array<float>({1, 2.5})).whole);
  EXPECT_FALSE(summarize(executor(), array<float>({1, 1e20F})).whole);
}

TEST_P(Summarize, FindsNothingInNoValues) {
  const Summary summary = summarize(executor(), array(Doubles{}));
  EXPECT_EQ(summary.finite, 0);
  EXPECT_TRUE(std::isnan(summary.mean));
}

TEST_P(Summarize, FindsTheMeanThoughTheSumOverflows) {
  const Array values = array(Doubles{1.7e308, 1.7e308, -1e308, 1.6e308});
  EXPECT_DOUBLE_EQ(summarize(executor(), values).mean, 1e308);
  EXPECT_DOUBLE_EQ(measureSpread(executor(), values).mean, 1e308);
}

TEST_P(Summarize, FindsTheSpreadOfValuesThatDifferInTheirLastBit) {
  for (const double value : {0x1p-800, 1.0, 0x1p1000}) {
    const double next = std::nextafter(value, infinity);
    EXPECT_EQ(measureSpread(executor(), array(Doubles{value, next})).deviation, (next - value) / 2);
  }
}

TEST_P(Summarize, KeepsSmallValuesBesideOutliersThatCancel) {
  EXPECT_EQ(summarize(executor(), array<float>({1e20F, 1, 2, -1e20F})).mean, 0.75);
  EXPECT_EQ(measureSpread(executor(), array(Doubles{1e20, 1, 2, -1e20})).sum, 3);
}

}  // namespace
}  // namespace warplens::test
