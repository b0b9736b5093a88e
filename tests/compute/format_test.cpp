#include "base/format.hpp"

#include <gmock/gmock.h>

#include "tests/support/data.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;

TEST(Format, GroupsThousands) {
  EXPECT_EQ(formatCount(999), "999");
  EXPECT_EQ(formatCount(-123'456'789'012), "-123,456,789,012");
  EXPECT_EQ(formatCount(1, "row"), "1 row");
  EXPECT_EQ(formatNumber(12'345.678), "12,345.7");
  EXPECT_EQ(formatNumber(1.5e-9), "1.5e-09");
  EXPECT_EQ(formatBytes(1'500'000'000), "1.5 GB");
}

TEST(Format, GivesNoSignToWhatRoundsToZero) {
  EXPECT_EQ(formatDecimals(-0.004, 2), "0.00");
  EXPECT_EQ(formatDecimals(-0.006, 2), "-0.01");
  EXPECT_EQ(formatDifference(0.004, 2), "0.00");
  EXPECT_EQ(formatDifference(0.006, 2), "+0.01");
  EXPECT_EQ(formatDifference(-10.25, 2), "-10.25");
}

TEST(Format, RoundsToANumberThatReadsWell) {
  EXPECT_EQ(roundToPrecision(0.123456, 0.003), 0.123);
  EXPECT_EQ(roundToPrecision(98'765, 250), 98'800);
}

TEST(Format, KeepsEveryDigitOfACell) {
  EXPECT_THAT(cellsOf(hostColumn<float>("x", {0.1F, 16'777'216})), ElementsAre("0.1", "16777216"));
  EXPECT_THAT(cellsOf(hostColumn("x", Indices{9'007'199'254'740'993})), ElementsAre("9007199254740993"));
}

TEST(Format, SpellsTimesOnEitherSideOf1970) {
  EXPECT_THAT(cellsOf({.values = hostArray<int>({-1, 19'782}), .kind = ColumnKind::date}),
              ElementsAre("1969-12-31", "2024-02-29"));
  EXPECT_THAT(
      cellsOf({.values = hostArray(Indices{-1, 90'000}, {.slope = 1e-3}), .kind = ColumnKind::timestamp}),
      ElementsAre("1969-12-31 23:59:59.999", "1970-01-01 00:01:30"));
}

TEST(Format, SpellsATimeInItsZone) {
  EXPECT_EQ(formatTimestamp(1'704'079'800, 1, "America/New_York"), "2023-12-31 22:30:00-05:00");
  EXPECT_EQ(formatTimestamp(1'720'000'000, 1, "Europe/Oslo"), "2024-07-03 11:46:40+02:00");
  EXPECT_EQ(formatTimestamp(0, 1, "UTC"), "1970-01-01 00:00:00");
}

TEST(Format, TakesOffOnlyTheGuardThatItPutOn) {
  for (const std::string text : {"=1+1", "'=1+1", "''-x", "'tis", "'", "plain", ""})
    EXPECT_EQ(unguardFormula(guardFormula(text)), text);
}

}  // namespace
}  // namespace warplens::test
