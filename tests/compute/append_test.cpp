#include "compute/join/append.hpp"

#include "tests/compute/messy_tables.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;

class Append : public TablesTest {
 protected:
  [[nodiscard]] std::string stacked(const Column& first, const Column& second) const {
    return linesOf(appendTables(executor(), {{"a", {{first}}}, {"b", {{second}}}}))[0];
  }
};
WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(Append);

TEST_P(Append, KeepsEveryCellOfColumnsOfEveryKind) {
  std::vector<NamedTable> tables;
  std::vector<KeyCells> expected;
  for (const Index rows : {13, 0, 1, 20'001, 8}) {
    Table table = messyKeys(rows, rows);
    const std::string name = std::to_string(rows);
    for (KeyCells cells : rowsIn(table)) {
      cells.push_back({false, 0, name});
      expected.push_back(cells);
    }
    if (!tables.empty()) std::ranges::reverse(table.columns);
    tables.push_back({name, table});
  }
  EXPECT_EQ(rowsIn(appendTables(executor(), tables)), expected);
  EXPECT_EQ(rowsIn(appendTables(executor().inPiecesOf(10'000), tables)), expected);
  EXPECT_EQ(appendTables(executor(), {tables[1], tables[1]}).columns.size(), expected[0].size());
}

TEST_P(Append, LeavesAbsentColumnsMissingAndKeepsOneSource) {
  const Table first =
      appendTables(executor(), {{"may", {{column(std::vector{1}, "n"), column(Texts{"x"}, "t")}}},
                                {"june", {{column(Doubles{0.5}, "r")}}}});
  EXPECT_THAT(linesOf(appendTables(executor(), {{"both", first}, {"july", {{column(Texts{"a"}, "t")}}}})),
              ElementsAre("n int32: 1,,", "t text: x,,a", "r float64: ,0.5,", "source text: may,june,july"));
  EXPECT_THAT(linesOf(appendTables(executor(), {{"a", {{column(std::vector{7}, "source")}}}})),
              ElementsAre("source int32: 7", "source_2 text: a"));
  const Table edges{{column(Texts{"x"}, "source")}};
  EXPECT_THAT(linesOf(appendTables(executor(), {{"a", edges}, {"b", edges}})),
              ElementsAre("source text: x,x", "source_2 text: a,b"));
}

TEST_P(Append, WidensNumbersWithoutLoss) {
  const Column high = column(std::vector{std::numeric_limits<std::uint64_t>::max()});
  const Column bytes = column(std::vector<std::uint8_t>{255});
  const Column half = column(std::vector{0.5F});
  EXPECT_EQ(stacked(bytes, column(std::vector<std::int8_t>{-1})), "x int16: 255,-1");
  EXPECT_EQ(stacked(high, column(Indices{1})), "x uint64: 18446744073709551615,1");
  EXPECT_EQ(stacked(column(std::vector<std::uint64_t>{1}), column(Indices{-1})), "x int64: 1,-1");
  EXPECT_EQ(stacked(high, column(Indices{-1})), "x float64: 18446744073709551616,-1");
  EXPECT_EQ(stacked(bytes, half), "x float32: 255,0.5");
  EXPECT_EQ(stacked(column(std::vector{16'777'217}), half), "x float64: 16777217,0.5");
  EXPECT_EQ(stacked(ofKind(ColumnKind::boolean, std::vector<std::uint8_t>{1}), bytes), "x uint8: 1,255");
  EXPECT_EQ(stacked(column(Doubles{notANumber}), high), "x uint64: ,18446744073709551615");
}

TEST_P(Append, MakesTimestampsOfDatesAndTextOfWhatElseDiffers) {
  const Column day = ofKind(ColumnKind::date, Gappy<int>{1, {}});
  const Column nanoseconds = ofKind(ColumnKind::timestamp, Indices{1001}, "x", 1e-9);
  EXPECT_EQ(stacked(day, nanoseconds), "x timestamp: 1970-01-02 00:00:00,,1970-01-01 00:00:00.000001001");
  EXPECT_EQ(stacked(ofKind(ColumnKind::date, std::vector{2'932'896}), nanoseconds),
            "x timestamp: 9999-12-31 00:00:00,1970-01-01 00:00:00.000001");
  EXPECT_EQ(stacked(column(Gappy<int>{10, {}}), column(Texts{"n/a", "10"})), "x text: 10,,n/a,10");
  EXPECT_EQ(stacked(day, column(Doubles{0.5})), "x text: 1970-01-02,,0.5");
}

}  // namespace
}  // namespace warplens::test
