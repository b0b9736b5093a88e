#include "tests/io/text_file_test.hpp"

namespace warplens::test {
namespace {

using namespace std::string_view_literals;
using testing::ElementsAre;
using testing::FieldsAre;

TEST_F(TextFile, ReadsTheSameHoweverItWasSaved) {
  for (const std::string_view text : {
           "city,n,price\nZürich,1,1.5\nOslo,20,1200.25\n",
           "city,n,price\nZürich,1,1.5\nOslo,20,1200.25",
           "\uFEFFcity,n,price\r\nZürich,1,1.5\r\nOslo,20,1200.25\r\n",
           "city,n,price\rZürich,1,1.5\rOslo,20,1200.25\r",
           "city;n;price\nZürich;1;1,5\nOslo;20;1.200,25\n",
           "city\tn\tprice\nZürich\t1\t1,5\nOslo\t20\t1 200,25\n",
           "city|n|price\nZürich|1|1.5\nOslo|20|1,200.25\n",
           "city   n  price\n  Zürich  1  1.5\nOslo\t20  1200.25 \n",
           "\"city\",\"n\",\"price\"\n\"Zürich\",\"1\",\"1.5\"\n\"Oslo\",\"20\",\"1,200.25\"\n",
           "city , n , price\n Zürich , 1 , 1.5\n \"Oslo\" , +20 , 1.20025e3\n",
           "city,n,price,\nZürich,1,1.5,\nOslo,20,1200.25,\n",
           "city,n,price\nZürich,1,1.5,\nOslo,20,1200.25,\n",
           "\ncity,n,price\nZürich,1,1.5\n\n,,\nOslo,20,1200.25\n,,\n\n",
           "# made by a logger\ncity,n,price\nZürich,1,1.5\n# paused\nOslo,20,1200.25\n",
           "Prices in May,,\n,,\ncity,n,price\nZürich,1,1.5\nOslo,20,1200.25\n",
       }) {
    EXPECT_THAT(table(text),
                ElementsAre("city text: Zürich|Oslo", "n int64: 1|20", "price float64: 1.5|1200.25"))
        << text;
  }
}

TEST_F(TextFile, ReadsDatesAsSpreadsheetsSaveThem) {
  for (const std::string dates :
       {"04/03/2024\n25/12/1999", "3/4/2024\n12/25/1999", "3/4/24\n12/25/99", "04.03.2024\n25.12.1999",
        "04.03.24\n25.12.99", "04-03-2024\n25-12-1999", "2024/03/04\n1999/12/25",
        "4 Mar 2024\n25 December 1999", "4-Mar-24\n25-DEC-99", "\"March 4, 2024\"\n\"Dec. 25, 1999\""}) {
    EXPECT_THAT(table("day\n" + dates), ElementsAre("day date: 2024-03-04|1999-12-25")) << dates;
  }
  EXPECT_THAT(table("1/15/2024 12:05 AM,1\n1/15/2024 3:04:05 pm,2\n2024-01-16 07:00:00 UTC,3\n"),
              ElementsAre("c1 timestamp: 2024-01-15 00:05:00|2024-01-15 15:04:05|2024-01-16 07:00:00",
                          "c2 int64: 1|2|3"));
  EXPECT_THAT(table("version,day,score\n1.2.10,30/02/2024,1-2\n"),
              ElementsAre("version text: 1.2.10", "day text: 30/02/2024", "score text: 1-2"));
}

TEST_F(TextFile, AsksWhereTheOrderOfADateIsInDoubt) {
  constexpr auto text = "day\n01/01/2025\n03/04/2025\n"sv;
  EXPECT_THAT(table(text), ElementsAre("day text: 01/01/2025|03/04/2025"));
  EXPECT_THAT(read("data.csv", text).notes,
              ElementsAre(FieldsAre(mentions("\"day\"", "03/04/2025"), "date-order")));
  EXPECT_THAT(table(text, {.dateOrder = io::DateOrder::dayFirst}),
              ElementsAre("day date: 2025-01-01|2025-04-03"));
  EXPECT_THAT(table(text, {.dateOrder = io::DateOrder::monthFirst}),
              ElementsAre("day date: 2025-01-01|2025-03-04"));
  EXPECT_THAT(table("day\n03.04.2025\n"), ElementsAre("day date: 2025-04-03"));

  EXPECT_THAT(read("data.csv", "day\n13/01/2025\n01/13/2025\n").notes,
              ElementsAre(FieldsAre(mentions("one order"), "date-order")));
  EXPECT_THAT(read("data.csv", "day\n24/01/15\n").notes,
              ElementsAre(FieldsAre(mentions("24/01/15", "year"), "date-order")));
  EXPECT_THAT(table("day\n24/01/15\n", {.dateOrder = io::DateOrder::yearFirst}),
              ElementsAre("day date: 2024-01-15"));
}

TEST_F(TextFile, ReadsAmountsAsAccountsWriteThem) {
  for (const std::string amounts : {"1200.5;(3.25)", "1200.5;3.25-", "$1,200.50;-$3.25", "$1,200.50;($3.25)",
                                    "1.200,50 €;-3,25 €", "1200.5%;-3.25%", "1200.5 kg;-3.25 kg"}) {
    EXPECT_THAT(table("a;b\n" + amounts), ElementsAre("a float64: 1200.5", "b float64: -3.25")) << amounts;
  }
  EXPECT_THAT(table("cost\n0\n$5\n$ -\n"), ElementsAre("cost int64: 0|5|0"));
  constexpr auto text = "cost,weight,seat\n$5,1 kg,12A\n$7,2 lb,14A\n"sv;
  EXPECT_THAT(table(text), ElementsAre("cost int64: 5|7", "weight text: 1 kg|2 lb", "seat text: 12A|14A"));
  EXPECT_THAT(read("data.csv", text).notes, ElementsAre(FieldsAre(mentions("\"cost\"", "\"$\""), "types")));
  EXPECT_EQ(table(text, {.types = {{"cost", "text"}}}).front(), "cost text: $5|$7");
  EXPECT_THAT(refusal("data.csv", text, {.types = {{"price", "text"}}}), mentions("[types]", "price"));
}

TEST_F(TextFile, DoesNotSplitACsvFileAtBlanksWithinItsCells) {
  EXPECT_THAT(table("id,amount\n1,1 234\n2,2 345\n"),
              ElementsAre("id int64: 1|2", "amount int64: 1234|2345"));
  EXPECT_THAT(table("Home city\nNew York\n"), ElementsAre("Home city text: New York"));
  EXPECT_THAT(table("Home city\n\"New York\"\n"), ElementsAre("Home city text: New York"));
  EXPECT_THAT(table("Net weight\n12 kg\n"), ElementsAre("Net weight int64: 12"));
  EXPECT_THAT(table("x y\n1,5 2,25\n"), ElementsAre("x float64: 1.5", "y float64: 2.25"));
}

TEST_F(TextFile, LetsNoColumnRescaleAnotherUnnoticed) {
  EXPECT_EQ(table("lat,size\n48.137,\"1,2\"\n52.521,large\n50.111,small\n").front(),
            "lat float64: 48.137|52.521|50.111");
  EXPECT_THAT(refusal("data.csv", "lat,size\n48.137,\"1,2\"\n"), mentions("[decimal]", "48.137"));
  EXPECT_THAT(read("data.csv", "n;price\n48.137;12,50\n").notes,
              ElementsAre(FieldsAre(mentions("48.137", "thousands"), "decimal")));
}

TEST_F(TextFile, TakesAMissingNumberWithOrWithoutDecimals) {
  EXPECT_THAT(table("x\n-999.0\n-999\n-999.5\n-9990\n", {.missing = Texts{"-999"}}),
              ElementsAre("x float64: ||-999.5|-9990"));
}

TEST_F(TextFile, GivesEachColumnItsType) {
  EXPECT_THAT(table("whole,huge,code,long,flag,day,time,none\n"
                    "9007199254740993,18446744073709551615,007,12345678901234567890123,TRUE,2024-02-29,"
                    "2024-02-29T12:00:00.5+01:00,\n"
                    ",1,12,1,false,NA,2024-03-01T00:00:00Z,NaN\n"),
              ElementsAre("whole int64: 9007199254740993|", "huge uint64: 18446744073709551615|1",
                          "code text: 007|12", "long text: 12345678901234567890123|1",
                          "flag bool: true|false", "day date: 2024-02-29|",
                          "time timestamp: 2024-02-29 11:00:00.5|2024-03-01 00:00:00", "none float64: |"));
}

TEST_F(TextFile, SeesAFractionFarDown) {
  std::string text = "x\n";
  for (int row = 0; row < 3'000'000; ++row) text += "1\n";
  const Column column = std::get<Table>(read("late.csv", text + "0.5\n").data).columns[0];
  EXPECT_EQ(column.typeName(), "float64");
  EXPECT_EQ(formatCell(column, 3'000'000), "0.5");
}

TEST_F(TextFile, KeepsQuotesAndLineBreaksInText) {
  EXPECT_THAT(table("n,remark\n1,\"a, \"\"b\"\"\nc\"\n2,Na\n3,NA\n"),
              ElementsAre("n int64: 1|2|3", "remark text: a, \"b\"\nc|Na|"));
}

TEST_F(TextFile, AsksWhereTheDecimalMarkIsInDoubt) {
  EXPECT_THAT(refusal("data.csv", "a;b\n1,234;5\n"), mentions("[decimal]", "data.csv", "1,234"));
  EXPECT_THAT(table("a;b\n1,234;5\n", {.decimal = ','}), ElementsAre("a float64: 1.234", "b int64: 5"));
  EXPECT_THAT(table("a;b\n1,234;5\n", {.decimal = '.'}), ElementsAre("a int64: 1234", "b int64: 5"));
}

TEST_F(TextFile, AsksForAnotherEncoding) {
  constexpr auto latin = "n,city\n1,Z\xFCrich\n"sv;
  EXPECT_THAT(refusal("data.csv", latin), mentions("[encoding]", "line 2"));
  EXPECT_THAT(table(latin, {.encoding = "windows-1252"}), ElementsAre("n int64: 1", "city text: Zürich"));
  EXPECT_THAT(table("\xFF\xFEx\0\n\0007\0"sv, {.encoding = "utf-16"}), ElementsAre("x int64: 7"));
}

TEST_F(TextFile, PointsOutAStrayWordAmongNumbers) {
  constexpr auto text = "depth\n1\n2\nlost\n4\n5\n"sv;
  EXPECT_THAT(read("data.csv", text).notes,
              ElementsAre(FieldsAre(mentions("\"depth\"", "line 4", "lost"), "strays-missing")));
  EXPECT_THAT(table(text, {.missing = Texts{"lost"}}), ElementsAre("depth int64: 1|2||4|5"));
  EXPECT_THAT(read("data.csv", "due\n1/13/24\n1/14/24\nTBD\n1/15/24\n1/16/24\n").notes,
              ElementsAre(FieldsAre(mentions("line 4", "TBD"), "strays-missing")));
}

TEST_F(TextFile, CountsEveryLineAboveAStrayWord) {
  EXPECT_THAT(read("a.csv", "# note\nn,x\n\"lost\n\",1\n\nlost,2\n# pause\nb,lost\n").notes,
              ElementsAre(FieldsAre(mentions("\"x\"", "line 8"), "strays-missing")));
  std::string far = "n x\n# note\n";
  for (int row = 0; row < 600'000; ++row) far += "1 2\n";
  EXPECT_THAT(read("a.txt", far + "1 lost\n").notes,
              ElementsAre(FieldsAre(mentions("line 600003"), "strays-missing")));
}

TEST_F(TextFile, TakesStrayWordsAsMissingOnRequest) {
  std::string text = "name;x\nlost;n.d.\nb;lost\nc;NA\n";
  for (int row = 0; row < 8; ++row) text += "d;1,5\n";
  EXPECT_THAT(
      table(text, {.straysMissing = true}),
      ElementsAre("name text: lost|b|c|d|d|d|d|d|d|d|d", "x float64: |||1.5|1.5|1.5|1.5|1.5|1.5|1.5|1.5"));
}

TEST_F(TextFile, SkipsRaggedRowsOnRequestButNoUnclosedQuote) {
  constexpr auto text = "a,b\n1,2\n3\n4,5,6\n7,8\n9,10\n"sv;
  EXPECT_THAT(refusal("data.csv", text), mentions("[skip-ragged]", "line 3"));
  EXPECT_THAT(table(text, {.skipRagged = true}), ElementsAre("a int64: 1|7|9", "b int64: 2|8|10"));
  EXPECT_THAT(open("data.csv", {.skipRagged = true}).notes, ElementsAre(FieldsAre(mentions("2 rows"), "")));
  EXPECT_THAT(refusal("data.csv", "a,b\n1,2\n3,4\n\"5,6\n7,8\n", {.skipRagged = true}),
              mentions("line 4", "quote"));
}

TEST_F(TextFile, KnowsTheSpellingsOfTruth) {
  for (const std::string cells : {"True\nFALSE", "yes\nNo", "Y\nN", "t\nf", "WAHR\nFALSCH"})
    EXPECT_THAT(table("ok\n" + cells), ElementsAre("ok bool: true|false")) << cells;
  EXPECT_THAT(table("sex,side\nF,N\nF,T\n"), ElementsAre("sex text: F|F", "side text: N|T"));
}

TEST_F(TextFile, NamesTheLineOfAMalformedRow) {
  EXPECT_THAT(refusal("data.csv", "a,b\n1,\"x\ny\"\n2,z\n3\n4,w\n"), mentions("data.csv", "line 5"));
  EXPECT_THAT(refusal("data.csv", "a,b\n1,x\n2,\"y\n3,z\n"), mentions("line 3", "quote"));
}

TEST_F(TextFile, TakesAQuotedNaForTextOnlyAmongText) {
  EXPECT_THAT(table("country,n\n\"NA\",\"NA\"\nNO,2\nNA,3\n"),
              ElementsAre("country text: NA|NO|", "n int64: |2|3"));
}

TEST_F(TextFile, SaysThatNaAmongCodesWasReadAsMissing) {
  constexpr auto text = "country,n\nDE,1\nNA,2\nFR,3\n"sv;
  EXPECT_THAT(read("data.csv", text).notes,
              ElementsAre(FieldsAre(mentions("country", "NA", "DE"), "missing")));
  EXPECT_EQ(table(text, {.missing = Texts{"N/A"}}).front(), "country text: DE|NA|FR");
  for (const std::string_view clear :
       {"country,n\nDE,1\n,2\n", "country,n\nPeru,1\nNA,2\n", "\"country\",\"n\"\n\"DE\",1\nNA,2\n"})
    EXPECT_THAT(read("data.csv", clear).notes, testing::IsEmpty()) << clear;
}

TEST_F(TextFile, SaysThatOnlyTheHeaderHasTheDelimiter) {
  EXPECT_THAT(read("data.csv", "x,y\n1 2\n3 4\n5 6\n").notes,
              testing::Contains(FieldsAre(mentions("one column", "spaces"), "delimiter")));
}

TEST_F(TextFile, ReadsAPaddedFractionAsANumberAndAPaddedCodeAsText) {
  EXPECT_THAT(table("depth,zip\n007.50,00750\n-012.25,01225\n"),
              ElementsAre("depth float64: 7.5|-12.25", "zip text: 00750|01225"));
}

TEST_F(TextFile, GuessesNoDelimiterFromWithinQuotes) {
  EXPECT_THAT(table("\"a;b;c\",n\n\"d;e;f\",1\n\"g;h;i\",2\n"),
              ElementsAre("a;b;c text: d;e;f|g;h;i", "n int64: 1|2"));
  EXPECT_THAT(table("\"name, town\"\n\"Ada, Oslo\"\n"), ElementsAre("name, town text: Ada, Oslo"));
}

TEST_F(TextFile, ReadsQuotesThatABackslashEscapes) {
  EXPECT_THAT(table("n,remark\n1,\"a \\\"b\\\" c\"\n2,d\n"),
              ElementsAre("n int64: 1|2", "remark text: a \"b\" c|d"));
  EXPECT_THAT(table("n,path\n1,\"C:\\\"\n2,d\n").back(), "path text: C:\\|d");
}

TEST_F(TextFile, KeepsTheClockOfTimesThatShareAnOffset) {
  EXPECT_THAT(table("t\n2024-01-15T23:30:00-05:00\n"), ElementsAre("t timestamp: 2024-01-15 23:30:00-05:00"));
  EXPECT_THAT(read("a.csv", "t\n2024-01-15T23:30:00-05:00\n2024-07-15T23:30:00-04:00\n").notes,
              ElementsAre(FieldsAre(mentions("\"t\"", "UTC"), "")));
}

TEST_F(TextFile, IsReadUnderAnUnknownExtension) {
  folder.write("graph.edges", "1 2\n3 4\n");
  EXPECT_THAT(tableIn("graph.edges"), ElementsAre("c1 int64: 1|3", "c2 int64: 2|4"));
  EXPECT_THAT(refusal("a.json", "{\"a\": 1,\n\"b\": 2}\n"), mentions("not supported"));
  EXPECT_THAT(refusal("a.blob", "\1\2\n\0\3"sv), mentions("not supported"));
}

}  // namespace
}  // namespace warplens::test
