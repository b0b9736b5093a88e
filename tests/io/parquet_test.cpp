// Parquet as other programs write it.
#include <arrow/array.h>
#include <arrow/io/file.h>
#include <arrow/json/from_string.h>
#include <arrow/table.h>
#include <parquet/arrow/writer.h>

#include "app/io/stream.hpp"
#include "tests/io/file_test.hpp"

namespace warplens::test {
namespace {

using io::orThrow;

class ForeignParquet : public FileTest {
 protected:
  void add(const std::string& name, const std::shared_ptr<arrow::Array>& values) {
    fields_.push_back(arrow::field(name, values->type()));
    arrays_.push_back(values);
  }

  void add(const std::string& name, const std::shared_ptr<arrow::DataType>& type, const std::string& json) {
    add(name, orThrow(arrow::json::ArrayFromJSONString(type, json)));
  }

  [[nodiscard]] Table readInGroupsOf(Index rows) const {
    const auto path = folder / "foreign.parquet";
    orThrow(parquet::arrow::WriteTable(
        *arrow::Table::Make(arrow::schema(fields_), arrays_), arrow::default_memory_pool(),
        orThrow(arrow::io::FileOutputStream::Open(path)), rows, parquet::default_writer_properties(),
        parquet::ArrowWriterProperties::Builder().store_schema()->build()));
    return std::get<Table>(io::readFile(executor, path).data);
  }

 private:
  arrow::FieldVector fields_;
  arrow::ArrayVector arrays_;
};

TEST_F(ForeignParquet, KeepsItsColumnsApartAfterANestedOne) {
  add("pair", arrow::struct_({arrow::field("a", arrow::int8()), arrow::field("b", arrow::int8())}),
      "[[1, 2], null, [5, 6]]");
  add("n", arrow::int16(), "[7, null, 9]");
  EXPECT_THAT(
      describe(readInGroupsOf(2)),
      testing::ElementsAre("pair text: {a:int8 = 1, b:int8 = 2}||{a:int8 = 5, b:int8 = 6}", "n int16: 7||9"));
}

TEST_F(ForeignParquet, JoinsTheDictionariesOfItsRowGroups) {
  const Texts cycle{"pear", "", "apple", "", "fig"};
  Texts expected;
  std::string json = "[";
  for (Index row = 0; row < 300'000; ++row) {
    expected.push_back(row == 299'000 ? "late" : cycle[(row + row / 70'001) % 5]);
    json += expected.back().empty() && row % 2 == 0 ? "null," : '"' + expected.back() + "\",";
  }
  json.back() = ']';
  add("fruit", arrow::utf8(), json);
  add("large", arrow::large_utf8(), json);
  for (const Column& column : readInGroupsOf(70'001).columns) {
    EXPECT_THAT(*column.dictionary, testing::ElementsAre("apple", "fig", "late", "pear"));
    EXPECT_TRUE(cellsOf(column) == expected) << column.name;
  }
}

TEST_F(ForeignParquet, RefusesAColumnThatIsShorterThanTheOthers) {
  add("whole", arrow::int16(), "[1, 2, 3]");
  add("cut", arrow::int16(), "[4, 5, 6]");
  ASSERT_EQ(readInGroupsOf(3).rows(), 3);
  const auto file = orThrow(arrow::io::ReadableFile::Open(folder / "foreign.parquet"));
  std::string bytes = orThrow(file->Read(orThrow(file->GetSize())))->ToString();
  // A data page's header starts with twice its count of values.
  bytes.replace(bytes.rfind("\x2C\x15\x06"), 3, "\x2C\x15\x04");
  EXPECT_THAT(refusal("damaged.parquet", bytes), mentions("damaged.parquet", "column \"cut\"", "too few"));
}

TEST_F(ForeignParquet, LeavesOutCategoriesThatNoRowHas) {
  add("size", orThrow(arrow::json::DictArrayFromJSONString(arrow::dictionary(arrow::int8(), arrow::utf8()),
                                                           "[2, null, 0]", R"(["S", "M", "L"])")));
  const Table table = readInGroupsOf(2);
  EXPECT_THAT(describe(table), testing::ElementsAre("size text: L||S"));
  EXPECT_THAT(*table.columns[0].dictionary, testing::ElementsAre("L", "S"));
}

}  // namespace
}  // namespace warplens::test
