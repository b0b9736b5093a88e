#include "tests/compute/expression_test.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class ExpressionGroups : public ExpressionTest {
 protected:
  void addRides() {
    add("rider", Texts{"ann", "bob", "ann", "", "bob", "cy", ""});
    add("fare", Doubles{10, 1, 30, 5, notANumber, notANumber, 7});
    add("zone", Indices{1, 1, 2, 2, 1, 1, 2});
  }
};

WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(ExpressionGroups);

TEST_P(ExpressionGroups, GivesEachRowTheMeasureOfItsGroup) {
  addRides();
  EXPECT_THAT(cells("per(count(), rider)"), ElementsAre("2", "2", "2", "2", "2", "1", "2"));
  EXPECT_THAT(cells("per(mean(fare), rider)"), ElementsAre("20", "1", "20", "6", "1", "", "6"));
  EXPECT_THAT(cells("per(count(fare), rider, zone)"), ElementsAre("1", "1", "1", "2", "1", "0", "2"));
  EXPECT_THAT(cells("per(quantile(fare, 0.25), zone > 1)"),
              ElementsAre("3.25", "3.25", "6", "6", "3.25", "3.25", "6"));
  EXPECT_THAT(cells("per(last(rider), zone)"), ElementsAre("cy", "cy", "ann", "ann", "cy", "cy", "ann"));
}

TEST_P(ExpressionGroups, MixesARowsOwnValuesWithThoseOfItsGroup) {
  addRides();
  EXPECT_THAT(cells("per(fare - min(fare), rider)"), ElementsAre("0", "0", "20", "0", "", "", "2"));
  EXPECT_THAT(cells("per(min(fare, mean(fare)), rider)"), ElementsAre("10", "1", "20", "5", "", "", "6"));
  EXPECT_THAT(selected("per(5 <= mean(fare) <= 20 and rider == 'ann', rider)"), ElementsAre(0, 2));
  EXPECT_THAT(selected("per(count() > per(count(), rider) + 1, zone)"), ElementsAre(0, 1, 4, 5));
}

TEST_P(ExpressionGroups, TakesAFigureWithinAMeasureFromTheWholeColumn) {
  addRides();
  EXPECT_THAT(cells("per(max(fare - max(fare)), zone)"),
              ElementsAre("-20", "-20", "0", "0", "-20", "-20", "0"));
}

TEST_P(ExpressionGroups, KeepsEveryDigitOfAnId) {
  add("id", Indices{9'007'199'254'740'993, 9'007'199'254'740'992, 1});
  add("key", Indices{1, 1, 2});
  EXPECT_THAT(selected("per(id == max(id), key)"), ElementsAre(0, 2));
}

TEST_P(ExpressionGroups, TakesATableWithNoRows) {
  add("key", Indices{});
  EXPECT_THAT(selected("per(count() > 0, key)"), IsEmpty());
}

TEST_P(ExpressionGroups, PointsAtAFault) {
  addRides();
  EXPECT_THAT(fault("per(count()) > 1"), HasSubstr("[per(count())] > 1: write this as per(x, key, ...)"));
  EXPECT_THAT(fault("per(quantile(fare, 2), zone) > 1"),
              HasSubstr("[2]), zone) > 1: a quantile needs a share"));
  EXPECT_THAT(fault("per(sum(rider), zone) > 1"), HasSubstr("column \"rider\" holds text"));
}

}  // namespace
}  // namespace warplens::test
