#include "app/analyses/support/columns.hpp"

#include "app/model/node_state.hpp"
#include "tests/support/data.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;

TEST(Columns, ThatMeasureComeFirst) {
  const Table table{{hostColumn("name", Texts{"a", "b", "c"}), hostColumn("c2", Indices{1, 2, 3}),
                     hostColumn("userID", Indices{7, 90, 8}), hostColumn("blank", Doubles(3, notANumber)),
                     hostColumn("fixed", Doubles(3, 0.5)), hostColumn("humid", Indices{7, 90, 8})}};
  const Executor executor(Device::cpu);
  EXPECT_THAT(analyses::namesOf(analyses::measurementColumns(executor, table)), ElementsAre("humid"));
  EXPECT_THAT(analyses::namesOf(analyses::columnsByInterest(executor, table)),
              ElementsAre("humid", "c2", "userID", "fixed", "name"));
}

TEST(Shares, NeverRoundToNoneOrAll) {
  EXPECT_EQ(model::formatShare(1, 1'000'000), "1 (< 0.1 %)");
  EXPECT_EQ(model::formatShare(999'999, 1'000'000), "999,999 (> 99.9 %)");
  EXPECT_EQ(model::formatShare(1, 8), "1 (12.5 %)");
}

}  // namespace

}  // namespace warplens::test
