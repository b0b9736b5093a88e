#include <arrow/io/file.h>
#include <arrow/json/from_string.h>
#include <arrow/table.h>
#include <parquet/arrow/writer.h>

#include <format>

#include "app/io/stream.hpp"
#include "tests/io/file_test.hpp"

namespace warplens::test {
namespace {

using io::orThrow;
using testing::ElementsAre;

/// Its three parts hold the rows 1, 2 and 3.
class DeltaTable : public FileTest {
 protected:
  DeltaTable() {
    create_directory(folder / "_delta_log");
    for (const int n : {1, 2, 3}) {
      io::writeFile(executor, folder / std::format("part {}.parquet", n),
                    Table{{hostColumn("n", Indices{n})}});
    }
  }

  void commit(int version, std::string_view actions) const {
    folder.write(std::format("_delta_log/{:020}.json", version), actions);
  }

  static std::string action(std::string_view kind, int part, std::string_view more = {}) {
    return std::format("{{\"{}\": {{\"path\": \"part%20{}.parquet\"{}}}}}\n", kind, part, more);
  }
};

TEST_F(DeltaTable, HasOnlyTheRowsOfItsLatestVersion) {
  commit(0, action("add", 1) + action("add", 2));
  EXPECT_THAT(tableIn(""), ElementsAre("n int64: 1|2"));
  commit(1, action("remove", 1) + action("add", 3));
  EXPECT_THAT(tableIn(""), ElementsAre("n int64: 2|3"));
}

TEST_F(DeltaTable, StartsFromItsCheckpoint) {
  const auto type = arrow::struct_({arrow::field("path", arrow::utf8())});
  const auto adds = orThrow(
      arrow::json::ArrayFromJSONString(type, R"([["part%201.parquet"], null, ["part%202.parquet"]])"));
  orThrow(parquet::arrow::WriteTable(*arrow::Table::Make(arrow::schema({arrow::field("add", type)}), {adds}),
                                     arrow::default_memory_pool(),
                                     orThrow(arrow::io::FileOutputStream::Open(
                                         folder / std::format("_delta_log/{:020}.checkpoint.parquet", 10)))));
  commit(11, action("remove", 2));
  EXPECT_THAT(tableIn(""), ElementsAre("n int64: 1"));
}

TEST_F(DeltaTable, JoinsPartsWhoseTextIsStoredInDifferentWays) {
  for (int part = 0; const auto& type : {arrow::utf8(), arrow::utf8_view()}) {
    const auto table = arrow::Table::Make(arrow::schema({arrow::field("s", type)}),
                                          {orThrow(arrow::json::ArrayFromJSONString(type, R"(["fig"])"))});
    orThrow(parquet::arrow::WriteTable(
        *table, arrow::default_memory_pool(),
        orThrow(arrow::io::FileOutputStream::Open(folder / std::format("part {}.parquet", ++part))), 1,
        parquet::default_writer_properties(),
        parquet::ArrowWriterProperties::Builder().store_schema()->build()));
  }
  commit(0, action("add", 1) + action("add", 2));
  EXPECT_THAT(tableIn(""), ElementsAre("s text: fig|fig"));
}

TEST_F(DeltaTable, KeepsAsTextThePartitionsThatItsSchemaCallsSo) {
  std::string actions =
      R"({"metaData": {"schemaString": "{\"fields\": [{\"name\": \"v\", \"type\": \"string\"}]}"}})";
  for (const std::string partition : {"v=1.1", "v=1.10"}) {
    create_directory(folder / partition);
    copy_file(folder / "part 1.parquet", folder / partition / "a.parquet");
    actions += std::format("\n{{\"add\": {{\"path\": \"{}/a.parquet\"}}}}", partition);
  }
  commit(0, actions);
  EXPECT_THAT(tableIn(""), ElementsAre("n int64: 1|1", "v text: 1.1|1.10"));
}

TEST_F(DeltaTable, IsRefusedWhereWholeFilesDoNotTellItsRows) {
  commit(0, action("add", 1, R"(, "deletionVector": {"cardinality": 1})"));
  EXPECT_THAT(refusalOf(""), mentions("marks single rows as deleted"));
  commit(0, action("add", 4));
  EXPECT_THAT(refusalOf(""), mentions("part%204.parquet", "not there"));
  commit(0, action("add", 1));
  commit(2, action("add", 2));
  EXPECT_THAT(refusalOf(""), mentions("gap"));
}

}  // namespace
}  // namespace warplens::test
