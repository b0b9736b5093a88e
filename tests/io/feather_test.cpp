#include <arrow/array.h>
#include <arrow/io/file.h>
#include <arrow/ipc/feather.h>
#include <arrow/json/from_string.h>
#include <arrow/table.h>

#include "app/io/stream.hpp"
#include "tests/io/file_test.hpp"

namespace warplens::test {
namespace {

using io::orThrow;

using Feather1File = FileTest;

TEST_F(Feather1File, IsReadOrRefusedWhicheverByteIsDamaged) {
  triesShards = false;  // There are thousands of files.
  using arrow::json::ArrayFromJSONString;
  const arrow::ArrayVector columns{
      orThrow(ArrayFromJSONString(arrow::int32(), "[1, null]")),
      orThrow(ArrayFromJSONString(arrow::utf8(), R"(["a", "bc"])")),
      orThrow(ArrayFromJSONString(arrow::timestamp(arrow::TimeUnit::SECOND, "UTC"), "[0, 60]")),
      orThrow(arrow::json::DictArrayFromJSONString(arrow::dictionary(arrow::int8(), arrow::utf8()), "[1, 0]",
                                                   R"(["S", "L"])"))};
  arrow::FieldVector fields;
  for (const auto& column : columns)
    fields.push_back(arrow::field(defaultColumnName(std::ssize(fields)), column->type()));
  orThrow(
      arrow::ipc::feather::WriteTable(*arrow::Table::Make(arrow::schema(fields), columns),
                                      orThrow(arrow::io::FileOutputStream::Open(folder / "a.feather")).get(),
                                      {.version = arrow::ipc::feather::kFeatherV1Version}));
  EXPECT_THAT(tableIn("a.feather"),
              testing::ElementsAre("c1 int32: 1|", "c2 text: a|bc",
                                   "c3 timestamp: 1970-01-01 00:00:00|1970-01-01 00:01:00", "c4 text: L|S"));

  const std::string whole = folder.read("a.feather");
  int refused = 0;
  for (std::size_t at = 0; at < whole.size(); ++at) {
    for (const int bits : {0x01, 0x10, 0x7F, 0xFF}) {
      std::string damaged = whole;
      damaged[at] = static_cast<char>(damaged[at] ^ bits);
      const std::string answer = refusal("b.feather", damaged);
      EXPECT_THAT(answer, testing::AnyOf("no error", mentions("b.feather")));
      refused += answer != "no error" ? 1 : 0;
    }
  }
  EXPECT_GT(refused, 500);
}

}  // namespace
}  // namespace warplens::test
