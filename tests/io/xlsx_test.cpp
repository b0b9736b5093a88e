#include "tests/io/file_test.hpp"
#include "tests/io/workbook.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

class XlsxFile : public FileTest {
 protected:
  [[nodiscard]] Texts table(const WorkbookParts& parts, const io::ReadOptions& options = {}) const {
    writeWorkbook(folder / "a.xlsx", parts);
    return tableIn("a.xlsx", options);
  }

  /// A row for each.
  static std::string numbers(int style, const Doubles& values) {
    std::string rows;
    for (const double value : values)
      rows += std::format(R"(<row><c s="{}"><v>{}</v></c></row>)", style, value);
    return rows;
  }
};

TEST_F(XlsxFile, FindsTheTableUnderItsTitleAndAwayFromTheCorner) {
  const WorkbookParts parts{
      .sheets = {{"A", R"(<row r="2"><c r="B2" t="s"><v>0</v></c></row>
        <row r="4"><c r="B4" t="s"><v>1</v></c><c t="inlineStr"><is><t>size</t></is></c><c t="str"><v>ok</v></c></row>
        <row r="5"><c r="B5" t="s"><v>2</v></c><c r="C5"><f>1/10</f><v>0.1</v></c><c r="D5" t="b"><v>1</v></c><c r="Z5" s="1"/></row>
        <row r="7"><c r="B7" t="s"><v>3</v></c><c r="C7" t="e"><v>#DIV/0!</v></c></row>)"}},
      .strings = R"(<si><t>Report</t></si><si><r><t>co</t></r><r><t>de</t></r><rPh><t>x</t></rPh></si>
                    <si><t>007</t></si><si><t>a_x0009_"b" &amp;_x005F_x0041_</t></si>)"};
  EXPECT_THAT(table(parts),
              ElementsAre("code text: 007|a\t\"b\" &_x0041_", "size float64: 0.1|", "ok bool: true|"));
  EXPECT_THAT(open("a.xlsx").notes, ElementsAre(FieldsAre(mentions("1 cell with an error"), ""),
                                                FieldsAre(mentions("Report", "title"), "skip-rows")));
}

TEST_F(XlsxFile, TellsTimesFromNumbersByTheirFormat) {
  EXPECT_THAT(table({{{"A", numbers(1, {45'351, 59, 61})}}}),
              ElementsAre("c1 date: 2024-02-29|1900-02-28|1900-03-01"));
  EXPECT_THAT(table({.sheets = {{"A", numbers(1, {43'889})}}, .countsFrom1904 = true}),
              ElementsAre("c1 date: 2024-02-29"));
  EXPECT_THAT(table({{{"A", numbers(2, {45'351.333333333, 45'352})}}}),
              ElementsAre("c1 timestamp: 2024-02-29 08:00:00|2024-03-01 00:00:00"));
  EXPECT_THAT(table({{{"A", numbers(3, {0.75})}}}), ElementsAre("c1 text: 18:00:00"));
  const auto shownAs = [&](const char* code) {
    return table({.sheets = {{"A", numbers(4, {367})}}, .ownFormat = code}, {.header = false}).front();
  };
  EXPECT_EQ(shownAs("[$-409]mmm\\-yy;@"), "c1 date: 1901-01-01");
  EXPECT_EQ(shownAs("[h]:mm"), "c1 text: 8808:00:00");
  EXPECT_EQ(shownAs("[Red]0.0&quot; days&quot;\\h"), "c1 int64: 367");
}

TEST_F(XlsxFile, ReadsTheFirstSheetWithCellsOrTheChosenOne) {
  const WorkbookParts parts{{{"Secret", numbers(0, {1}), "hidden"},
                             {"Blank", ""},
                             {"May", numbers(0, {2})},
                             {"0", numbers(0, {3})}}};
  EXPECT_THAT(table(parts), ElementsAre("c1 int64: 2"));
  EXPECT_THAT(open("a.xlsx").notes, ElementsAre(FieldsAre(mentions("2 sheets", "May"), "sheet")));
  EXPECT_THAT(tableIn("a.xlsx", {.sheet = "Secret"}), ElementsAre("c1 int64: 1"));
  EXPECT_THAT(tableIn("a.xlsx", {.sheet = "0"}), ElementsAre("c1 int64: 3"));
  EXPECT_THAT(tableIn("a.xlsx", {.sheet = "2"}), ElementsAre("c1 int64: 2"));
  EXPECT_THAT(refusalOf("a.xlsx", {.sheet = "June"}), mentions("[sheet]", "June", "May"));
}

TEST_F(XlsxFile, RefusesWhatIsNoSheetAndWhatNoSheetHolds) {
  for (const char* rows : {R"(<row><c t="s"><v>5</v></c></row>)", R"(<row r="2"/><row r="1"/>)",
                           R"(<row><c r="ZZZZ1"/></row>)", "<row>"})
    EXPECT_THAT(errorOf([&] { return table({{{"A", rows}}}); }), mentions("a.xlsx", "damaged")) << rows;
  const auto writing = [&](const Column& column) {
    return errorOf([&] { io::writeFile(executor, folder / "b.xlsx", Table{{column}}); });
  };
  EXPECT_THAT(writing(hostColumn("x", Doubles(1'048'576))), mentions("b.xlsx", "1,048,575 rows"));
  EXPECT_THAT(writing(hostColumn("x", Texts{std::string(40'000, 'x')})), mentions("32,767"));
}

TEST_F(XlsxFile, SaysWhereItHasReadTextAsNumbers) {
  writeWorkbook(folder / "a.xlsx", {{{"A", R"(<row><c t="str"><v>n</v></c><c t="str"><v>id</v></c></row>
      <row><c><v>1</v></c><c t="str"><v>1.10</v></c></row><row><c><v>2</v></c><c t="str"><v>1.1</v></c></row>)"}}});
  EXPECT_THAT(open("a.xlsx").notes, ElementsAre(FieldsAre(mentions("\"id\"", "has text"), "types")));
  EXPECT_THAT(tableIn("a.xlsx", {.types = {{"id", "text"}}}),
              ElementsAre("n int64: 1|2", "id text: 1.10|1.1"));
}

TEST_F(XlsxFile, WritesTextAsItIs) {
  const Table written{{hostColumn("=a", Texts{"=1+1", "<b>&\x01_x0041_", "", "é\uFFFF"})}};
  EXPECT_EQ(describe(roundTrip("a.xlsx", written)), describe(written));
}

}  // namespace
}  // namespace warplens::test
