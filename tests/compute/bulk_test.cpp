#include "compute/summary/bulk.hpp"

#include <gmock/gmock.h>

#include "tests/support/backend_test.hpp"

namespace warplens::test {
namespace {

using testing::AllOf;
using testing::Ge;
using testing::Le;

class Bulk : public BackendTest {
 protected:
  [[nodiscard]] Interval bulkOf(const Doubles& values) const { return bulkRange(executor(), array(values)); }
};

WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(Bulk);

TEST_P(Bulk, KeepsTheWholeRangeOfOrdinaryValues) {
  for (const Index size : {2, 40, 344, 300'007}) {
    const Doubles normal = sample<double>(size, std::normal_distribution(5.0, 2.0), 1);
    Doubles clusters = normal;
    Doubles codes = sample<double>(size, std::uniform_int_distribution(1, 5), 2);
    for (Index row = 0; row < size; row += 10) clusters[row] += 1e4;
    codes.back() = 99;
    for (const Doubles& values :
         {normal, clusters, codes, uniformReals<double>(size, -1, 1, 3), Doubles(size, 0.5)})
      EXPECT_EQ(bulkOf(values), (Interval{std::ranges::min(values), std::ranges::max(values)})) << size;
  }
  EXPECT_EQ(bulkOf({}), (Interval{0, 1}));
  EXPECT_EQ(bulkOf({notANumber, infinity}), (Interval{0, 1}));
}

TEST_P(Bulk, CutsALongTailAtARoundNumber) {
  for (const Index size : {1000, 300'007}) {
    Doubles miles = sample<double>(size, std::lognormal_distribution(0.6, 0.9), 1);
    miles[1] = miles[size / 2] = miles[size - 1] = 3e5;
    const Interval bulk = bulkOf(miles);
    EXPECT_EQ(bulk.low, std::ranges::min(miles));
    EXPECT_THAT(bulk.high, AllOf(Ge(12), Le(30), std::round(bulk.high)));
  }
}

TEST_P(Bulk, LeavesOutAStandInForNoValueEvenInASparseColumn) {
  for (const Index spacing : {1, 7, 100}) {
    const Doubles known = sample<double>(3000, std::normal_distribution(-73.97, 0.03), 1);
    Doubles longitudes(known.size() * spacing, notANumber);
    for (Index i = 0; i < std::ssize(known); ++i) longitudes[i * spacing] = i % 64 == 0 ? 0 : known[i];
    const Interval bulk = bulkOf(longitudes);
    EXPECT_THAT(bulk.low, AllOf(Ge(-74.15), Le(-74.05)));
    EXPECT_THAT(bulk.high, AllOf(Ge(-73.89), Le(-73.8)));
  }
  Doubles depths = uniformReals<double>(500, 0, 90, 2);
  depths[3] = -9999;
  EXPECT_EQ(bulkOf(depths), (Interval{0, std::ranges::max(depths)}));
}

TEST_P(Bulk, HasAWidthUnlessAllValuesAreEqual) {
  Doubles values(100'000, 2.5);
  values[77] = 1e9;
  EXPECT_EQ(bulkOf(values), (Interval{2.5, 1e9}));
  for (Index row = 0; row < std::ssize(values); row += 2) values[row] = std::nextafter(2.5, 3);
  EXPECT_GT(bulkOf(values).width(), 0);
}

}  // namespace
}  // namespace warplens::test
