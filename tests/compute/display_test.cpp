#include <numeric>

#include "compute/display/scatter.hpp"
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

TEST_P(Display, GivesEachCountALevelOnALogarithmicScale) {
  Doubles x{0.5};
  x.insert(x.end(), 32, 2.5);
  x.insert(x.end(), 1024, 3.5);
  const DensityLevels found = densityLevels(executor(), {array(x), array(x)}, {{0, 4}, {0, 4}, 4, 1});
  EXPECT_THAT(found.levels, testing::ElementsAre(1, 0, 128, 255));
  EXPECT_EQ(std::pair(found.rows, found.peak), (std::pair<Index, Index>{1057, 1024}));
}

TEST_P(Display, CountsExactlyHoweverTheRowsCrowd) {
  // Too many tiles to cache them all. The narrow clouds overflow their cached counters again and again.
  constexpr Index size = 1'000'003;
  constexpr int width = 700;
  constexpr int height = 501;
  Column labels = column(uniformIntegers<int>(size, 0, 4, 1));
  labels.holdsClusters = true;
  const auto flags = uniformIntegers<std::uint8_t>(size, 0, 1, 2);
  for (const double deviation : {1e-3, 3.0, 150.0}) {
    const auto x = sample<float>(size, std::normal_distribution(351.5, deviation), 3);
    const auto y = sample<float>(size, std::normal_distribution(250.5, deviation), 4);
    Indices expected(Index{width} * height);
    for (Index row = 0; row < size; ++row) {
      if (flags[row] == 0 || x[row] < 0 || x[row] > width || y[row] < 0 || y[row] > height) continue;
      ++expected[std::min(static_cast<int>(y[row]), height - 1) * width +
                 std::min(static_cast<int>(x[row]), width - 1)];
    }
    ScatterData data{array(x), array(y), Selection{executor().upload(flags)}};
    const Viewport viewport{{0, width}, {0, height}, width, height};
    EXPECT_TRUE(densityGrid(executor(), data, viewport).counts == expected) << deviation;
    data.groups = findGroups(executor(), labels, 100);
    data.layers = 3;
    EXPECT_TRUE(densityGrid(executor(), data, viewport).counts == expected) << deviation << ", in layers";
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

TEST_P(Display, GivesEachCellItsLargestGroupOrItsMean) {
  Column labels = column(Gappy<int>{0, 1, 4, 2, 1, {}, 0});
  labels.holdsClusters = true;
  ScatterData data{.x = array<int>({0, 0, 0, 1, 1, 2, 2}),
                   .y = array(Doubles{0, 0, 3, 0, 0, 0, notANumber}),
                   .groups = findGroups(executor(), labels, 100),
                   .layers = 3};
  const Viewport viewport{{-0.5, 2.5}, {-1, 4}, 3, 1};
  const DensityGrid grid = densityGrid(executor(), data, viewport);
  EXPECT_THAT(grid.counts, ElementsAre(3, 2, 1));
  EXPECT_THAT(grid.layers, ElementsAre(1, 1, 3));
  EXPECT_THAT(groupMeans(executor(), data)[1], FieldsAre(0.5, 0));

  data.shades = labels.values;
  data.selection = Selection{executor().upload<std::uint8_t>({0, 1, 1, 1, 1, 1, 1}), 6};
  const DensityGrid shaded = densityGrid(executor(), data, viewport);
  EXPECT_THAT(shaded.counts, ElementsAre(2, 2, 1));
  EXPECT_THAT(shaded.means, ElementsAre(2.5, 1.5, testing::IsNan()));
}

TEST_P(Display, MarksAndFindsOnlyRowsInView) {
  const ScatterData data{.x = array(Doubles{1, notANumber, 3, 4, 20}),
                         .y = array(Doubles{5, 6, infinity, 8, 5}),
                         .selection = Selection{executor().upload<std::uint8_t>({0, 1, 1, 1, 1}), 4}};
  const auto any = testing::_;
  EXPECT_THAT(markers(executor(), data, {{0, 10}, {0, 10}, 1, 1}),
              ElementsAre(FieldsAre(1, 5, 0, any, false), FieldsAre(4, 8, 0, any, true)));
  EXPECT_EQ(nearestRow(executor(), data, {{0, 8}, {3, 11}, 8, 8}), 3);
  EXPECT_EQ(nearestRow(executor(), data, {{10, 12}, {3, 11}, 8, 8}), std::nullopt);
}

TEST_P(Display, CountsAlongALogarithmicAxis) {
  const ScatterData data{.x = array(Doubles{-1, 0, 2, 9, 11, 500}), .y = array(Doubles(6, 1))};
  EXPECT_THAT(densityGrid(executor(), data, {{1, 1000}, {0, 2}, 3, 1, true}).counts, ElementsAre(2, 1, 1));
  EXPECT_EQ(leastPositive(executor(), data.x), 2);
}

}  // namespace
}  // namespace warplens::test
