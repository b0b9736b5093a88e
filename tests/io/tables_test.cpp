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

std::string npy(std::string_view type, bool fortranOrder, std::string_view shape, const std::string& data) {
  const std::string header = "{'descr': '" + std::string(type) +
                             "', 'fortran_order': " + (fortranOrder ? "True" : "False") +
                             ", 'shape': " + std::string(shape) + ", }\n";
  return std::string("\x93NUMPY\1\0", 8) + static_cast<char>(header.size()) + '\0' + header + data;
}

TEST_F(TableFile, KeepsEveryKindOfColumnExactly) {
  for (const char* name : {"out.csv", "out.tsv", "out.csv.gz", "out.parquet"}) {
    EXPECT_EQ(describe(roundTrip(name, ofEveryKind())), describe(ofEveryKind())) << name;
  }
}

TEST_F(TableFile, KeepsEveryStoredTypeInParquet) {
  Table table;
  forEachScalarType([&]<class T>(T) { table.append(hostColumn("x", anyValues<T>(20, 1))); });
  EXPECT_EQ(describe(roundTrip("out.parquet", table)), describe(table));
}

TEST_F(TableFile, KeepsRowsBeyondOneBatchAndGapsInASingleColumn) {
  Doubles values = uniformReals<double>(1'100'000, 0, 1, 1);
  values[5] = notANumber;
  const Table table{{hostColumn("x", values)}};
  for (const char* name : {"out.csv", "out.parquet"}) {
    EXPECT_TRUE(describe(roundTrip(name, table)) == describe(table)) << name;
  }
}

TEST_F(TableFile, KeepsTheNamesOfATableWithNoRows) {
  const Table table{{hostColumn("a", Doubles{}), hostColumn("b", Doubles{})}};
  for (const char* name : {"out.csv", "out.parquet"}) {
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

TEST_F(TableFile, RefusesAnNpyThatItCannotTake) {
  EXPECT_THAT(refusal("a.npy", npy("|u1", false, "(2, 20000)", std::string(40'000, 0))),
              mentions("[transpose]", "20,000 columns"));
  EXPECT_THAT(refusal("a.npy", npy("<f8", false, "(99999999999, 9)", "")), mentions("a.npy", "cut short"));
  EXPECT_THAT(refusal("a.npy", npy("<U12", false, "(1,)", "")), mentions("not plain numbers"));
}

}  // namespace
}  // namespace warplens::test
