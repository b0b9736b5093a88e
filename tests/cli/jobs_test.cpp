// The commands that clean, group, join, chart and compare tables.

#include <gmock/gmock.h>

#include "app/io/files.hpp"
#include "tests/cli/command_line.hpp"
#include "tests/support/data.hpp"

namespace warplens::test {
namespace {

using testing::HasSubstr;

class TableJobs : public CommandLine {
 protected:
  TableJobs() {
    folder.write("sales.csv",
                 "at,shop,units,Unit Price\n"
                 "2025-01-30 10:00,north,2,0.3\n"
                 "2025-01-31 23:00,\" North\",1,0.7\n"
                 "2025-02-03 09:00,south,4,\n"
                 "2025-02-04 09:00,,3,1.5\n");
    folder.write("shops.csv", "name,staff\nnorth,5\nsouth,2\nwest,9\n");
  }

  /// Gives the table that is written, without its quotes.
  std::string output(const std::string& arguments) {
    const Exit exit = run(arguments + " --output out.csv");
    EXPECT_EQ(exit.status, 0) << exit.errors;
    return folder.readUnquoted("out.csv");
  }

  /// Gives the last column, without its name.
  std::string lastColumn(const std::string& arguments) {
    std::string cells;
    std::istringstream lines(output(arguments));
    std::string line;
    std::getline(lines, line);
    while (std::getline(lines, line)) cells += line.substr(line.rfind(',') + 1) + ' ';
    return cells;
  }
};

TEST_P(TableJobs, GroupAndPivot) {
  EXPECT_EQ(output("group sales.csv --by 'month(at) as month' --measures 'count() as n, sum((units + 1) * 2) "
                   "as more, max([Unit Price])'"),
            "month,n,more,max([Unit Price])\n1,2,10,0.7\n2,2,18,1.5\n");
  EXPECT_EQ(output("group sales.csv --by 'units > 2 as many' --pivot 'month(at)'"),
            "many,1,2\nfalse,2,0\ntrue,0,2\n");
  expectReport("group sales.csv --by 'Unit Price'", R"({"groups": 4})");
  EXPECT_THAT(run("group sales.csv --measures 'average(units)'").errors,
              HasSubstr("there is no measure \"average\""));
  EXPECT_THAT(run("group sales.csv --measures 'sum(units) / 2'").errors, HasSubstr("a measure is one call"));
  EXPECT_THAT(run("group sales.csv --measures 'quantile(units, 90)'").errors, HasSubstr("from 0 to 1"));
}

TEST_P(TableJobs, JoinAndAppend) {
  expectReport("join sales.csv --with shops.csv --on shop --other-on name",
               R"({"rows": 4, "matched": 2, "unmatched": 2, "other_unmatched": 1})");
  EXPECT_EQ(lastColumn("join sales.csv --with shops.csv --on shop --other-on name --kind full"), "5  2  9 ");
  EXPECT_THAT(run("join sales.csv --with shops.csv --on shop").errors,
              HasSubstr("there is no column \"shop\""));
  EXPECT_THAT(run("join sales.csv --with shops.csv --on shop --other-on name --output shops.csv").errors,
              HasSubstr("is an input"));
  folder.write("more.csv", "staff\n1\n");
  EXPECT_EQ(lastColumn("append ./more.csv --with ./shops.csv ./more.csv"),
            "more.csv shops.csv shops.csv shops.csv more.csv ");
}

TEST_P(TableJobs, Filter) {
  expectReport("keep sales.csv --column at --to 2025-01-31", R"({"kept": 2})");
  expectReport("keep sales.csv --column 'Unit Price' --from 0.5",
               R"({"kept": 2, "rule": "`Unit Price` >= 0.5"})");
  expectReport("exclude sales.csv --column 'Unit Price' --from 0.5", R"({"kept": 2})");
  expectReport("exclude sales.csv --column shop --values south --if-missing yes", R"({"kept": 2})");
  EXPECT_EQ(output("keep sales.csv --condition 'units > 99'"), "at,shop,units,Unit Price\n");
}

TEST_P(TableJobs, KeepBothEndsOfARangeOfAnyType) {
  folder.write("ids.csv", "id\n1234567890123456788\n1234567890123456789\n1234567890123456790\n");
  expectReport("keep ids.csv --column id --from 1234567890123456789 --to 1234567890123456789",
               R"({"kept": 1})");
  Column times =
      hostColumn("at", std::vector<Index>{1'709'333'999, 1'709'334'000, 1'709'420'399, 1'709'420'400});
  times.kind = ColumnKind::timestamp;
  times.timeZone = "Europe/Berlin";
  io::writeFile(Executor(Device::cpu), folder / "typed.parquet",
                Table{{times, hostColumn("f", std::vector{0.1F, 0.5F, 0.7F, 0.9F})}});
  expectReport("keep typed.parquet --column at --from 2024-03-02 --to 2024-03-02", R"({"kept": 2})");
  expectReport("keep typed.parquet --column f --from 0.7", R"({"kept": 2})");
  expectReport("keep typed.parquet --column f --to 0.1", R"({"kept": 1})");
}

TEST_P(TableJobs, KeepToTheEdgesOfBinsAndLoseNoKey) {
  folder.write("assay.csv",
               "As,at\n0.05,2025-01-01 10:00\n0.29999999999999993,2025-01-01 10:00\n0.3,2025-01-01 10:00\n"
               "0.85,2025-01-01 10:00\n");
  EXPECT_THAT(output("bars assay.csv --by As --measure 'count(As)'"), HasSubstr("\n0.25,1,1\n0.3,1,1\n"));
  folder.write("hours.csv", "hour,staff\n11,6\n");
  EXPECT_THAT(output("join assay.csv --with hours.csv --on 'hour(at)' --other-on hour --kind full"),
              testing::EndsWith(",,11,6\n"));
}

TEST_P(TableJobs, ChangeColumns) {
  EXPECT_EQ(lastColumn("fill sales.csv --column 'Unit Price' --method median"), "0.3 0.7 0.7 1.5 ");
  EXPECT_THAT(run("fill sales.csv --column units --value many").errors, HasSubstr("takes a number"));
  EXPECT_THAT(output("tidy sales.csv --column shop --case lower"), HasSubstr(",north,1,"));
  expectReport("convert sales.csv --column shop --type number", R"({"missing_before": 1, "missing": 4})");
  EXPECT_EQ(lastColumn("bin sales.csv --column 'Unit Price' --width 0.1"), "0.3 0.7  1.5 ");
  EXPECT_EQ(lastColumn("datepart sales.csv --column at --part week"),
            "2025-01-27 2025-01-27 2025-02-03 2025-02-03 ");
  EXPECT_EQ(lastColumn("calculate sales.csv --column units --operation times --number 3"), "6 3 12 9 ");
}

TEST_P(TableJobs, DedupAnyColumnsAndWeigh) {
  expectReport("dedup sales.csv --columns 'shop,Unit Price'", R"({"kept": 2, "missing": 2})");
  expectReport("dedup sales.csv --columns 'shop,Unit Price' --keep-missing", R"({"kept": 4, "missing": 0})");
  EXPECT_THAT(run("dedup sales.csv --columns shop --unordered").errors, HasSubstr("needs two columns"));
  expectReport("histogram sales.csv --column 'Unit Price' --bins 2 --weight units", R"({"counts": [3, 3]})");
  expectReport("summary sales.csv --columns 'Unit Price' --weight units --quantiles 0.5,0.6",
               R"({"columns": [{"quantiles": [0.7, 1.5]}]})");
}

TEST_P(TableJobs, KeepMissingIdsInTheDefaultColumns) {
  folder.write("gaps.csv", "a,b\n1,\n1,\n2,3\n");
  expectReport("dedup gaps.csv", R"({"kept": 1, "missing": 2})");
  expectReport("dedup gaps.csv --keep-missing", R"({"kept": 2, "removed": 1, "missing": 0})");
  EXPECT_THAT(run("dedup gaps.csv --keep-missing --unordered").errors, HasSubstr("2 rows with a missing id"));
}

TEST_P(TableJobs, ListTheGroupsOfFarKeys) {
  std::string text = "day,v\n2019-01-01,1000\n";
  for (int row = 0; row < 300; ++row) text += "2025-01-" + std::to_string(10 + row % 20) + ",1\n";
  folder.write("far.csv", text);
  for (const std::string chart : {"line", "bars"}) {
    EXPECT_THAT(output(chart + " far.csv --by day --measure 'sum(v)'"),
                testing::StartsWith("day,sum(v),rows\n2019-01-01,1000,1\n2025-01-10,15,15\n"));
  }
  expectReport("line far.csv --by day", R"({"groups": 21, "rows": 301, "left_out": 0})");
  EXPECT_THAT(run("line far.csv --by day").output, testing::ContainsRegex("Only in the export +1 "));
  expectReport("heatmap far.csv --by v --up day", R"({"groups": 21, "left_out": 0})");
  EXPECT_EQ(output("bars far.csv --by day --measure 'sum(v)' --top 1"),
            "day,sum(v),rows\n2019-01-01,1000,1\n");
}

TEST_P(TableJobs, TakeADateAsItsLocalMidnight) {
  folder.write("days.csv", "d,x\n2025-01-02,1\n2025-01-03,2\n,7\n");
  folder.write("times.csv", "d,y\n2025-01-02T00:00:00+01:00,5\n2025-01-03T01:00:00+01:00,6\n");
  EXPECT_EQ(output("join days.csv --with times.csv --on d"), "d,x,y\n2025-01-02,1,5\n2025-01-03,2,\n,7,\n");
  EXPECT_EQ(lastColumn("join times.csv --with days.csv --on d --take x,d"), "2025-01-02  ");
  EXPECT_THAT(output("append days.csv --with times.csv"), HasSubstr("\n2025-01-03 00:00:00.000000+0100,2,"));
}

TEST_P(TableJobs, ChartAndCompare) {
  EXPECT_EQ(output("bars sales.csv --by shop --measure 'sum(units) as sold' --top 2"),
            "shop,sold,rows\nsouth,4,1\n,3,1\n");
  EXPECT_EQ(output(R"(line sales.csv --by 'truncate(at, "month") as month')"),
            "month,rows\n2025-01-01,2\n2025-02-01,2\n");
  expectReport("compare sales.csv --a 'units > 2' --columns 'Unit Price'",
               R"({"rows_a": 2, "rows_b": 2, "columns": [{"separation": 1, "mean_a": 1.5, "mean_b": 0.5}]})");
  EXPECT_THAT(run("compare sales.csv --a 'units > 9'").errors, HasSubstr("no row meets"));
}

WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(TableJobs);

TEST_P(TableJobs, CountOnlyTheRowsThatHaveAValueOrAWeight) {
  expectReport("boxes sales.csv --column 'Unit Price' --by 'month(at)' -o boxes.csv",
               R"({"rows": 3, "left_out": 1})");
  EXPECT_THAT(folder.read("boxes.csv"), testing::EndsWith(",1.5,1\n"));
  expectReport("histogram sales.csv --column units --bins 1 --weight 'Unit Price'",
               R"({"counts": [2.5], "unweighted": 1})");
}

TEST_P(TableJobs, SayWhyColumnsThatLookAlikeAreNotMatched) {
  folder.write("texts.csv", "Units,size\n002,big\nx,small\n");
  const auto joined = run("join sales.csv --with texts.csv");
  EXPECT_THAT(joined.errors,
              HasSubstr(R"(column "units" holds numbers, but the other table's "Units" holds text)"));
  EXPECT_THAT(run("append sales.csv --with texts.csv").errors,
              HasSubstr(R"("units" and "Units" stay two columns)"));
}

}  // namespace
}  // namespace warplens::test
