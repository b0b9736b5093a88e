#include "tests/io/file_test.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;

using TableFile = FileTest;

Table ofEveryKind() {
  return {{hostColumn("id", Gappy<Index>{9'007'199'254'740'993, {}, -1}),
           hostColumn("size, \"net\"", Doubles{0.1 + 0.2, 1e-300, notANumber}),
           hostColumn("naïve", Texts{"a,\tb\n\"c\"", "", "007"}),
           {"flag", hostArray(Gappy<std::uint8_t>{1, 0, {}}), ColumnKind::boolean},
           {"day", hostArray(Gappy<int>{{}, -1, 19'782}), ColumnKind::date},
           {"time", hostArray(Gappy<Index>{1, {}, -1'500'000}, {.slope = 1e-6}), ColumnKind::timestamp}}};
}

TEST_F(TableFile, KeepsEveryKindOfColumnExactly) {
  for (const char* name :
       {"out.csv", "out.tsv", "out.csv.gz", "out.parquet", "out.arrow", "out.arrows", "out.xlsx"}) {
    EXPECT_EQ(describe(roundTrip(name, ofEveryKind())), describe(ofEveryKind())) << name;
  }
}

TEST_F(TableFile, KeepsEveryStoredTypeInParquetAndArrow) {
  Table table;
  forEachScalarType([&]<class T>(T) { table.append(hostColumn("x", anyValues<T>(20, 1))); });
  for (const char* name : {"out.parquet", "out.feather"})
    EXPECT_EQ(describe(roundTrip(name, table)), describe(table)) << name;
}

TEST_F(TableFile, KeepsRowsBeyondOneBatchAndGapsInASingleColumn) {
  Doubles values = uniformReals<double>(1'100'000, 0, 1, 1);
  values[5] = notANumber;
  const Table table{{hostColumn("x", values)}};
  for (const char* name : {"out.csv", "out.parquet", "out.arrow"}) {
    EXPECT_TRUE(describe(roundTrip(name, table)) == describe(table)) << name;
  }
}

TEST_F(TableFile, KeepsTheNamesOfATableWithNoRows) {
  const Table table{{hostColumn("a", Doubles{}), hostColumn("b", Doubles{})}};
  for (const char* name : {"out.csv", "out.parquet", "out.arrow"}) {
    EXPECT_EQ(describe(roundTrip(name, table)), describe(table)) << name;
  }
}

TEST_F(TableFile, ReadsNpyInEitherOrder) {
  const std::string data = bytesOf<std::int16_t>({1, 2, 3, 4, 5, 6});
  const auto table = [&](const std::string& bytes, bool transpose = false) {
    return describe(std::get<Table>(read("a.npy", bytes, {.transpose = transpose}).data));
  };
  EXPECT_THAT(table(npy("<i2", false, "(3, 2)", data)), ElementsAre("c1 int16: 1|3|5", "c2 int16: 2|4|6"));
  EXPECT_THAT(table(npy("<i2", true, "(3, 2)", data)), ElementsAre("c1 int16: 1|2|3", "c2 int16: 4|5|6"));
  EXPECT_THAT(table(npy("<i2", false, "(2, 3)", data), true),
              ElementsAre("c1 int16: 1|2|3", "c2 int16: 4|5|6"));
  EXPECT_THAT(table(npy(">u2", false, "(2,)", data)), ElementsAre("c1 uint16: 256|512"));
}

TEST_F(TableFile, ReadsAThreeDimensionalNpyAsAVolumeWithItsLastAxisFastest) {
  const auto volume =
      std::get<Volume>(read("a.npy", npy("|u1", true, "(1, 2, 3)", bytesOf<char>({0, 1, 2, 3, 4, 5}))).data);
  EXPECT_THAT(volume.shape, ElementsAre(3, 2, 1));
  EXPECT_THAT(hostValues(volume.values), ElementsAre(0, 2, 4, 1, 3, 5));
}

TEST_F(TableFile, WritesWholeNumbersToNpyAsFloatsOnlyIfOneIsMissing) {
  const auto writtenWith = [&](std::uint8_t validBits) {
    const Array values(executor.upload(std::vector<std::int16_t>{1, 2}),
                       executor.upload(std::vector{validBits}));
    io::writeFile(executor, folder / "a.npy", Table{{{"x", values}}});
    return tableIn("a.npy");
  };
  EXPECT_THAT(writtenWith(0b11), ElementsAre("c1 int16: 1|2"));
  EXPECT_THAT(writtenWith(0b01), ElementsAre(testing::StartsWith("c1 float64: 1|")));
}

TEST_F(TableFile, RefusesAnNpyThatItCannotTake) {
  EXPECT_THAT(refusal("a.npy", npy("|u1", false, "(2, 20000)", std::string(40'000, 0))),
              mentions("[transpose]", "20,000 columns"));
  EXPECT_THAT(refusal("a.npy", npy("<f8", false, "(99999999999, 9)", "")), mentions("a.npy", "cut short"));
  EXPECT_THAT(refusal("a.npy", npy("<U12", false, "(1,)", "")), mentions("not plain numbers"));
}

TEST_F(TableFile, ReadsAnArrowStreamUnderAnyOfItsNames) {
  io::writeFile(executor, folder / "a.arrows", ofEveryKind());
  folder.write("a.arrow", folder.read("a.arrows"));
  EXPECT_EQ(tableIn("a.arrow"), describe(ofEveryKind()));
}

TEST_F(TableFile, ReadsTheChosenColumnsInTheChosenTypes) {
  const Table table{{hostColumn("c1", Doubles{1, 300}), hostColumn("c2", Doubles{0.1, 0}),
                     hostColumn("c3", Doubles{0, 1})}};
  for (const char* name : {"a.csv", "a.parquet", "a.arrow", "a.xlsx", "a.npy"}) {
    io::writeFile(executor, folder / name, table);
    EXPECT_THAT(tableIn(name, {.columns = {"c3", "c1"}, .types = {{"c1", "int16"}, {"c3", "bool"}}}),
                ElementsAre("c1 int16: 1|300", "c3 bool: false|true"))
        << name;
    EXPECT_THAT(tableIn(name, {.columns = {"c2"}, .types = {{"c2", "text"}}}), ElementsAre("c2 text: 0.1|0"))
        << name;
    EXPECT_THAT(refusalOf(name, {.columns = {"c4"}}), mentions("[read-columns]", "c4"));
    EXPECT_THAT(refusalOf(name, {.types = {{"c1", "uint8"}}}), mentions("[strays-missing]", "row 2", "300"));
    EXPECT_EQ(tableIn(name, {.straysMissing = true, .types = {{"c2", "int64"}}})[1], "c2 int64: |0");
  }
}

TEST_F(TableFile, TurnsTextIntoNumbersAndTimesOnRequest) {
  io::writeFile(executor, folder / "a.parquet",
                Table{{hostColumn("code", Texts{"007", "NA"}),
                       hostColumn("day", Texts{"03/04/2025", "12/25/2025 10:00"}),
                       hostColumn("doubt", Texts{"03/04/2025", ""})}});
  EXPECT_THAT(tableIn("a.parquet", {.types = {{"code", "uint8"}, {"day", "date"}}}),
              ElementsAre("code uint8: 7|", "day date: 2025-03-04|2025-12-25", "doubt text: 03/04/2025|"));
  EXPECT_THAT(refusalOf("a.parquet", {.types = {{"doubt", "timestamp"}}}),
              mentions("[date-order]", "03/04/2025"));
}

TEST_F(TableFile, JoinsAFolderOfParquetParts) {
  const auto part = [&](const std::filesystem::path& name, const Table& table) {
    std::filesystem::create_directories(folder.path() / name.parent_path());
    io::writeFile(executor, folder.path() / name, table);
  };
  part("year=2024/city=S%C3%A3o/part-10.parquet",
       {{hostColumn("n", Texts{"a"}), hostColumn("x", Doubles{2.5})}});
  part("year=2024/city=S%C3%A3o/part-9.parquet", {{hostColumn("x", std::vector{1})}});
  part("year=2025/city=__HIVE_DEFAULT_PARTITION__/part-0.parquet", {{hostColumn("x", std::vector{3, 4})}});
  part("_temporary/part-0.parquet", {{hostColumn("x", std::vector{9})}});
  folder.write("_SUCCESS", "");
  EXPECT_THAT(tableIn(""), ElementsAre("x float64: 1|2.5|3|4", "year int64: 2024|2024|2025|2025",
                                       "city text: São|São||", "n text: |a||"));
  EXPECT_THAT(tableIn("", {.columns = {"year"}}), ElementsAre("year int64: 2024|2024|2025|2025"));

  part("z.parquet", {{hostColumn("x", Texts{"a"})}});
  EXPECT_THAT(refusalOf(""), mentions("z.parquet", "does not go with"));
}

}  // namespace
}  // namespace warplens::test
