#include "app/analyses/registry.hpp"
#include "tests/support/data.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

std::size_t columnsSuggestedForDedup(const Table& table) {
  return analyses::analysisNamed("dedup").suggest(Executor(Device::cpu), table)["columns"].size();
}

TEST(DedupSuggestion, TakesOnlyLeadingIdsOfOneKindWithWeightsForPairs) {
  const Column from = hostColumn("from", Indices{1, 1});
  const Column to = hostColumn("to", Indices{2, 2});
  const Column weight = hostColumn("weight", Doubles{0.5, 1.5});
  const Column item = hostColumn("item", Texts{"tea", "jam"});
  const Column shop = hostColumn("shop", Texts{"a", "a"});
  EXPECT_EQ(columnsSuggestedForDedup({{from, to, weight}}), 2U);
  EXPECT_EQ(columnsSuggestedForDedup({{shop, item, weight}}), 2U);
  EXPECT_EQ(columnsSuggestedForDedup({{from, to, item}}), 3U);
  EXPECT_EQ(columnsSuggestedForDedup({{from, item, weight}}), 3U);
  EXPECT_EQ(columnsSuggestedForDedup({{weight, from, to}}), 3U);
}

}  // namespace
}  // namespace warplens::test
