#include "base/bins.hpp"
#include "compute/groups/split.hpp"
#include "tests/support/backend_test.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

WARPLENS_TEST_ON_BOTH_BACKENDS(Grouping);

TEST_P(Grouping, KeepsTheCommonestValuesInTheirOrder) {
  const Groups groups = findGroups(executor(), column(Texts{"c", "a", "c", "", "b", "a", "c"}), 2);
  EXPECT_THAT(groups.list, ElementsAre(FieldsAre("a", 2, ""), FieldsAre("c", 3, "")));
  EXPECT_EQ(groups.others, 1);
  EXPECT_EQ(groups.missing, 1);
  EXPECT_FALSE(canGroup(executor(), column(Doubles{0.5, 1})));
}

TEST_P(Grouping, KeepsACategoryThatHasLostItsRows) {
  const Column all = column(Texts{"a", "b", "c", "d"});
  const Column filtered = all.withValues(array(std::vector{2, 1, 2}));
  EXPECT_THAT(findGroups(executor(), filtered, 4).list,
              ElementsAre(FieldsAre("a", 0, ""), FieldsAre("b", 1, ""), FieldsAre("c", 2, ""),
                          FieldsAre("d", 0, "")));
  EXPECT_THAT(findGroups(executor(), filtered, 3).list,
              ElementsAre(FieldsAre("b", 1, ""), FieldsAre("c", 2, "")));
  EXPECT_EQ(findGroups(executor(), all.withValues(array(std::vector<int>{})), 4).list.size(), 4);
}

TEST_P(Grouping, LabelsTheClustersThatHaveNames) {
  Column clusters = column(std::vector{2, 1});
  clusters.holdsClusters = true;
  clusters.clusterNames = std::make_shared<Texts>(Texts{"", "Night"});
  EXPECT_THAT(findGroups(executor(), clusters, 10).list,
              ElementsAre(FieldsAre("0", 0, ""), FieldsAre("1", 1, "Night"), FieldsAre("2", 1, "")));
}

TEST_P(Grouping, SplitsEachBinOfASelection) {
  for (const Index size : {33, 300'007}) {
    const auto values = uniformReals<float>(size, -1, 5, 1);
    const auto labels = uniformIntegers<std::int8_t>(size, -1, 1, 2);
    const auto flags = uniformIntegers<std::uint8_t>(size, 0, 1, 3);
    SplitCounts expected(4, Indices(4));
    for (Index row = 0; row < size; ++row) {
      if (flags[row] != 0 && values[row] >= 0 && values[row] < 4)
        ++expected[labels[row] + 1][static_cast<int>(values[row])];
    }
    const HistogramParameters parameters{.bins = 4, .range = Interval{0, 4}};
    const Array counted = array(values);
    const Groups groups = findGroups(executor(), column(labels), 10);
    const auto deviceFlags = executor().upload(flags);
    EXPECT_EQ(splitHistogram(executor(), counted, histogram(executor(), counted, parameters), parameters,
                             groups.view(), {deviceFlags.data()}),
              expected);
  }
}

TEST(Normalizing, GivesSharesAndDensities) {
  const Doubles edges{0, 2, 4};
  EXPECT_THAT(normalized(Indices{1, 3}, edges, Normalize::share, false), ElementsAre(0.25, 0.75));
  EXPECT_THAT(normalized(Indices{1, 3}, edges, Normalize::density, false), ElementsAre(0.125, 0.375));
  EXPECT_THAT(normalized(Indices{1, 4}, edges, Normalize::density, true), ElementsAre(0.25, 1));
  EXPECT_THAT(normalized(Indices{0, 0}, edges, Normalize::share, false), ElementsAre(0, 0));
}

}  // namespace
}  // namespace warplens::test
