// What WarpLens writes as text or as a sheet, it reads back as the same table.
#include <sys/resource.h>

#include "tests/io/file_test.hpp"

namespace warplens::test {
namespace {

class RoundTrip : public FileTest {
 protected:
  void expectSameBack(const Table& table) const {
    for (const char* name : {"out.csv", "out.tsv", "out.xlsx"})
      EXPECT_EQ(describe(roundTrip(name, table)), describe(table)) << name;
  }

  /// It is 03:30 UTC on 1 January and on 1 July 2024.
  static Table timesIn(const std::string& zone) {
    return {{{.name = "t",
              .values = hostArray(Indices{1'704'079'800'000'000, 1'719'804'600'000'000}, {.slope = 1e-6}),
              .kind = ColumnKind::timestamp,
              .timeZone = zone}}};
  }
};

TEST_F(RoundTrip, KeepsTextThatLooksLikeSomethingElse) {
  for (const Texts& texts : std::vector<Texts>{{"NA", "NO", "null"},
                                               {"NA", "NA", "N/A"},
                                               {"1.10", "1.1", "7"},
                                               {"true", "false", "true"},
                                               {" padded ", "b", "c"},
                                               {"#1", "# two", "#3"},
                                               {"kg", "a", "Total"},
                                               {"=1+1", "'=2", "'tis"},
                                               {"-", "+1", "@x"}})
    expectSameBack({{hostColumn("name", texts), hostColumn("n", Indices{1, 2, 3})}});
}

TEST_F(RoundTrip, KeepsNamesThatLookLikeSomethingElse) {
  for (const char* name : {"1", "2024", "=sum", "#id", "NA", "a;b"})
    expectSameBack({{hostColumn(name, Indices{1, 2}), hostColumn("7", Indices{3, 4})}});
}

TEST_F(RoundTrip, KeepsARowWithNoValues) {
  const Table table{{hostColumn("a", Gappy<Index>{1, {}, 3}), hostColumn("b", Texts{"x", "", ""})}};
  expectSameBack(table);
  EXPECT_THAT(folder.read("out.csv"), testing::EndsWith("\n1,\"x\"\n\"\",\"\"\n3,\n"));
}

TEST_F(RoundTrip, GuardsFormulasInTheFileUnlessToldNotTo) {
  const Table table{{hostColumn("=name", Texts{"=1+1", "@x"}), hostColumn("n", Indices{-1, 2})}};
  expectSameBack(table);
  EXPECT_EQ(folder.read("out.csv"), "\"'=name\",\"n\"\n\"'=1+1\",-1\n\"'@x\",2\n");
  io::writeFile(executor, folder / "out.csv", table, {.guardFormulas = false});
  EXPECT_EQ(folder.read("out.csv"), "\"=name\",\"n\"\n\"=1+1\",-1\n\"@x\",2\n");
  EXPECT_EQ(tableIn("out.csv"), describe(table));
}

TEST_F(RoundTrip, KeepsTheInstantsOfAZoneAndShowsItsClockInASheet) {
  const Table local = timesIn("America/New_York");
  EXPECT_EQ(hostValues(roundTrip("out.csv", local).columns[0].values), hostValues(local.columns[0].values));
  EXPECT_EQ(describe(roundTrip("out.csv", timesIn("+05:30"))), describe(timesIn("+05:30")));
  EXPECT_EQ(roundTrip("out.parquet", local).columns[0].timeZone, "America/New_York");
  EXPECT_THAT(describe(roundTrip("out.xlsx", local)),
              testing::ElementsAre("t timestamp: 2023-12-31 22:30:00|2024-06-30 23:30:00"));
}

TEST_F(RoundTrip, OfAWideTableTakesLittleMemory) {
  Table wide;
  for (Index column = 0; column < 8000; ++column)
    wide.columns.push_back(hostColumn(defaultColumnName(column), Indices{1, 2}));
  const auto pagesTouched = [] {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_minflt;  // NOLINT(cppcoreguidelines-pro-type-union-access): the C library makes it one.
  };
  const Index before = pagesTouched();
  io::writeFile(executor, folder / "out.csv", wide);
  EXPECT_LT(pagesTouched() - before, 4 * std::ssize(wide.columns));
}

}  // namespace
}  // namespace warplens::test
