#include <numeric>

#include "compute/display/scatter.hpp"
#include "compute/display/slice.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

WARPLENS_TEST_ON_BOTH_BACKENDS(Display);

TEST_P(Display, CountsEveryRowInViewIntoItsCell) {
  // The cells are one unit wide, so a floor finds them.
  constexpr Viewport viewport{{-8, 8}, {0, 5}, 16, 5};
  for (const Index size : awkwardSizes) {
    const auto x = uniformReals<float>(size, -10, 10, size);
    const auto y = uniformReals<double>(size, -1, 6, size + 1);
    Indices expected(Index{16} * 5);
    for (Index row = 0; row < size; ++row) {
      if (std::abs(x[row]) > 8 || y[row] < 0 || y[row] > 5) continue;
      ++expected[std::lround(std::floor(y[row]) * 16 + std::min(std::floor(x[row]), 7.0F) + 8)];
    }
    EXPECT_EQ(densityGrid(executor(), {array(x), array(y)}, viewport).counts, expected);
  }
}

TEST_P(Display, DrawsEvenlySpreadWholeNumbersWithoutStripes) {
  std::vector<int> ids(1000);
  std::iota(ids.begin(), ids.end(), 0);
  const ScatterData data{array(ids), array(Doubles(1000, 0.5))};
  for (const auto& [cells, idsInEach] : {std::pair{290, 3}, {700, 2}, {5000, 1}}) {
    const Viewport even = withEvenCells(executor(), data, {{100.2, 900.7}, {0, 1}, cells, 1});
    EXPECT_TRUE(even.x.low <= 100.2 && even.x.high >= 900.7);
    EXPECT_THAT(densityGrid(executor(), data, even).counts, testing::Each(idsInEach));
  }
}

TEST_P(Display, GivesEachCellItsLargestGroup) {
  const ScatterData data{.x = array<int>({0, 0, 0, 1, 1, 2, 2}),
                         .y = array(Doubles{0, 0, 0, 0, 0, 0, notANumber}),
                         .labels = array(Gappy<int>{0, 1, 4, 2, 1, {}, 0}),
                         .groups = 3};
  const DensityGrid grid = densityGrid(executor(), data, {{-0.5, 2.5}, {-1, 1}, 3, 1});
  EXPECT_THAT(grid.counts, ElementsAre(3, 2, 1));
  EXPECT_THAT(grid.groups, ElementsAre(1, 1, 3));
}

TEST_P(Display, MarksOnlyRowsThatHaveAPlace) {
  const ScatterData data{.x = array(Doubles{1, notANumber, 3, 4}),
                         .y = array(Doubles{5, 6, infinity, 8}),
                         .labels = array(Gappy<int>{7, 0, 0, {}}),
                         .groups = 5};
  EXPECT_THAT(markers(executor(), data), ElementsAre(FieldsAre(1, 5, 2), FieldsAre(4, 8, 5)));
}

TEST_P(Display, CutsSlicesAlongAnyTwoAxes) {
  std::vector<std::uint8_t> values(24);
  std::iota(values.begin(), values.end(), 0);
  const Volume volume{{2, 3, 4}, array(values, {.intercept = 100})};
  EXPECT_THAT(extractSlice(executor(), volume, {0, 1}, 3),
              FieldsAre(2, 3, ElementsAre(118, 119, 120, 121, 122, 123)));
  EXPECT_THAT(extractSlice(executor(), volume, {2, 0}, 1),
              FieldsAre(4, 2, ElementsAre(102, 108, 114, 120, 103, 109, 115, 121)));
  EXPECT_THAT(errorOf([&] { extractSlice(executor(), volume, {1, 2}, 2); }), mentions("outside"));
}

}  // namespace
}  // namespace warplens::test
