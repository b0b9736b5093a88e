#include "compute/generate/samples.hpp"

#include <gmock/gmock.h>

#include <numbers>

#include "compute/hysteresis/hysteresis.hpp"
#include "compute/kmeans/kmeans.hpp"
#include "tests/support/backend_test.hpp"

namespace warplens::test {
namespace {

WARPLENS_TEST_ON_BOTH_BACKENDS(Samples);

TEST_P(Samples, TablesAreTheSameOnBothBackEnds) {
  for (const auto generate : {generateTrips, generateCustomers}) {
    const Table expected = generate(Executor(Device::cpu), 20'000, 3);
    for (const Column& column : generate(executor(), 20'000, 3).columns) {
      EXPECT_THAT(valuesOf(column.values), testing::Pointwise(testing::NanSensitiveDoubleEq(),
                                                              valuesOf(expected.find(column.name)->values)))
          << column.name;
    }
  }
}

TEST_P(Samples, TripsHaveAFewFaultyMetersAndNoTipsForCash) {
  const Table trips = generateTrips(executor(), 200'000, 1);
  EXPECT_NEAR(static_cast<double>(std::ranges::count_if(valuesOf(trips.find("miles")->values),
                                                        [](double miles) { return miles > 100; })),
              10, 9);
  const Column& payment = *trips.find("payment");
  EXPECT_TRUE(std::ranges::is_sorted(*payment.dictionary));
  EXPECT_TRUE(std::ranges::is_sorted(*trips.find("zone")->dictionary));
  EXPECT_TRUE(std::ranges::equal(
      valuesOf(trips.find("tip")->values), valuesOf(payment.values), [&](double tip, double code) {
        return std::isnan(tip) == ((*payment.dictionary)[std::llround(code)] == "Cash");
      }));
}

TEST_P(Samples, CustomersFallIntoFourSegments) {
  const Table table = generateCustomers(executor(), 20'000, 1);
  const std::vector habits(table.columns.begin() + 1, table.columns.begin() + 5);
  const auto inertiaWith = [&](int k) {
    return kmeans(executor(), habits, {.k = k, .restarts = 5, .standardize = true}).inertia;
  };
  EXPECT_LT(inertiaWith(4), 0.5 * inertiaWith(3));
  EXPECT_GT(inertiaWith(5), 0.7 * inertiaWith(4));
}

TEST_P(Samples, AFifthOfTheCoreIsPores) {
  constexpr Index side = 100;
  const Volume core = generateCore(executor(), {side, side, side}, 1);
  const auto solid =
      static_cast<double>(hysteresis(executor(), core, {.low = 0.33, .high = 0.33}).foreground);
  EXPECT_NEAR(1 - solid / (std::numbers::pi * 45 * 45 * side), 0.2, 0.05);
}

}  // namespace
}  // namespace warplens::test
