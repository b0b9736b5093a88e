// A large text is read in blocks, on several threads. What lies far down must count as if it were at the top.
#include <format>

#include "app/io/stream.hpp"
#include "tests/io/file_test.hpp"

namespace warplens::test {
namespace {

class LargeText : public FileTest {
 protected:
  static constexpr Index plainRows = 30'000;

  /// About 7 MB: a header, rows of `n` and `remark`, and then `ending`.
  static std::string textOf(std::string_view ending, std::string_view remark = "", char delimiter = ',') {
    std::string text = std::format("n{}remark\n", delimiter);
    for (Index row = 0; row < plainRows; ++row)
      text += std::format("{:>220}{}{}\n", row, delimiter, remark.empty() ? "fine" : remark);
    return text + std::string(ending);
  }

  /// The type of `n`, its cell in the second row, and its cells after the plain rows.
  static std::string outlineOf(const io::Contents& contents) {
    const Column& column = std::get<Table>(contents.data).columns.front();
    std::string outline = std::format("{} {}: {}", column.name, column.typeName(), formatCell(column, 1));
    for (Index row = plainRows; row < column.values.size(); ++row) outline += "|" + formatCell(column, row);
    return outline;
  }

  [[nodiscard]] std::string outlineAfter(std::string_view ending) const {
    return outlineOf(read("large.csv", textOf(ending)));
  }
};

TEST_F(LargeText, KeepsItsRowsInOrder) {
  const auto table = std::get<Table>(read("large.csv", textOf("")).data);
  std::vector<Index> expected(plainRows);
  std::iota(expected.begin(), expected.end(), 0);
  const ArrayView found = table.columns[0].values.view();
  EXPECT_TRUE(std::ranges::equal(expected, std::span(found.typed<Index>(), found.size)));
}

TEST_F(LargeText, TakesAColumnsTypeFromAllOfIt) {
  EXPECT_EQ(outlineAfter("NA,x\n,x\n"), "n int64: 1||");
  EXPECT_EQ(outlineAfter("0.5,x\n"), "n float64: 1|0.5");
  EXPECT_EQ(outlineAfter("\"1,234,567\",x\n"), "n int64: 1|1234567");
  EXPECT_EQ(outlineAfter("18446744073709551615,x\n"), "n uint64: 1|18446744073709551615");
  EXPECT_EQ(outlineAfter("007,x\n"), "n text: 1|007");
  EXPECT_EQ(outlineAfter("lost,x\n"), "n text: 1|lost");
  EXPECT_EQ(outlineOf(read("large.csv", textOf("2,5;x\n", "", ';'))), "n float64: 1|2.5");
}

TEST_F(LargeText, ReadsTimesAsAShortTextWouldWhateverComesLast) {
  for (const std::string last :
       {"2025-03-01 10:00:00.000000001", "2025-03-01", "2025-03-01 10:00:00+02:00", "soon", "NA", "7"}) {
    const auto remarks = [&](const std::string& text) {
      const Column column = std::get<Table>(read("times.csv", text).data).columns.at(1);
      return Texts{std::string(column.typeName()), formatCell(column, 0),
                   formatCell(column, column.values.size() - 1)};
    };
    EXPECT_EQ(remarks(textOf("1," + last, "2025-02-28 23:59:58")),
              remarks("n,remark\n0,2025-02-28 23:59:58\n1," + last));
  }
}

TEST_F(LargeText, LeavesOutEmptyRowsCommentsAndTotals) {
  EXPECT_EQ(outlineAfter(",\n\n# paused\n5,x\n,\n"), "n int64: 1|5");
  EXPECT_EQ(outlineAfter(std::format("{},Total\n", plainRows * (plainRows - 1) / 2)), "n int64: 1");
}

TEST_F(LargeText, KeepsLineBreaksInQuotesWhereverABlockEnds) {
  const std::string remark = std::string(100, '\n') + "1,\"2\"";
  const auto table =
      std::get<Table>(read("large.csv", textOf("", "\"a" + std::string(100, '\n') + R"(1,""2""")")).data);
  EXPECT_EQ(table.rows(), plainRows);
  EXPECT_THAT(*table.columns[1].dictionary, testing::ElementsAre("a" + remark));
}

TEST_F(LargeText, ReadsARowLongerThanABlock) {
  EXPECT_EQ(outlineAfter("5," + std::string(3 << 20, 'x') + "\n6,x\n"), "n int64: 1|5|6");
}

TEST_F(LargeText, ReadsTheSameWithAMarkATitleOrCompression) {
  const std::string text = textOf("0.5,x");
  EXPECT_EQ(outlineOf(read("large.csv", "\uFEFFReadings,\n\n" + text)), "n float64: 1|0.5");
  const auto output = io::openOutput(executor, folder / "large.csv.gz");
  io::orThrow(output->Write(text));
  io::orThrow(output->Close());
  EXPECT_EQ(outlineOf(io::readFile(executor, folder / "large.csv.gz")), "n float64: 1|0.5");
}

TEST_F(LargeText, NamesTheLineOfAFault) {
  EXPECT_THAT(refusal("large.csv", textOf("5\n6,x\n")), mentions("line 30002", "1 field"));
  EXPECT_THAT(refusal("large.csv", textOf("5,\"open\n6,x\n")), mentions("line 30002", "quote"));
  EXPECT_THAT(refusal("large.csv", textOf("5,Z\xFCrich\n")), mentions("[encoding]", "line 30002"));
}

}  // namespace
}  // namespace warplens::test
