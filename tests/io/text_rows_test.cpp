// Which lines of a text are its header, its data, or neither.
#include "tests/io/text_file_test.hpp"

namespace warplens::test {
namespace {

using namespace std::string_view_literals;
using testing::ElementsAre;
using testing::FieldsAre;

TEST_F(TextFile, LeavesOutUnitsAndTotalsAndSaysSo) {
  constexpr auto text = "item,weight\n,kg\nnuts,1.5\nbolts,2\nTotal,3.5\n"sv;
  EXPECT_THAT(table(text), ElementsAre("item text: nuts|bolts", "weight float64: 1.5|2"));
  EXPECT_THAT(read("data.csv", text).notes, ElementsAre(FieldsAre(mentions("line 2", "units"), "header"),
                                                        FieldsAre(mentions("last row"), "skip-footer")));
  EXPECT_THAT(table(text, {.header = true, .skipFooter = 0}),
              ElementsAre("item text: |nuts|bolts|Total", "weight text: kg|1.5|2|3.5"));
}

TEST_F(TextFile, TakesDashesUnderTheHeaderForUnits) {
  EXPECT_THAT(table("a,b\n,-\n1,2\n-,-\n"), ElementsAre("a int64: 1|", "b int64: 2|"));
  EXPECT_THAT(open("data.csv").notes, ElementsAre(FieldsAre(mentions("line 2", "units"), "header")));
}

TEST_F(TextFile, KeepsRowsThatOnlyResembleUnitsOrTotals) {
  EXPECT_THAT(table("a,b\nlost,lost\n1,2\n", {.missing = Texts{"lost"}}),
              ElementsAre("a int64: |1", "b int64: |2"));
  EXPECT_THAT(table("firm,staff\nEni,unknown\nBP,1\n"),
              ElementsAre("firm text: Eni|BP", "staff text: unknown|1"));
  EXPECT_THAT(table("firm,staff\nEni,1\nBP,2\nTotal,7\n"),
              ElementsAre("firm text: Eni|BP|Total", "staff int64: 1|2|7"));
  EXPECT_THAT(table("firm,staff\nEni,1\nBP,2\nShell,3\n"),
              ElementsAre("firm text: Eni|BP|Shell", "staff int64: 1|2|3"));
}

TEST_F(TextFile, KnowsATotalByItsSumAndDoubtsOneWithout) {
  for (const std::string label : {"", "All", "Grand Total:"}) {
    EXPECT_EQ(table("item,n\na,1\nb,2\n" + label + ",3\n").back(), "n int64: 1|2") << label;
  }
  EXPECT_EQ(table("city,n\nAda,1\nBay,1\nGrand Rapids,2\n").back(), "n int64: 1|1|2");
  EXPECT_THAT(read("data.csv", "item,n\na,1\nSubtotal,1\nTotal,1\n").notes,
              ElementsAre(FieldsAre(mentions("kept"), "skip-footer")));
}

TEST_F(TextFile, FindsAHeaderInACommentOrWithAnEmptyCorner) {
  EXPECT_THAT(table("#id,name\n1,fig\n2,pear\n"), ElementsAre("id int64: 1|2", "name text: fig|pear"));
  EXPECT_THAT(table("# of trees,name\n1,fig\n2,pear\n"),
              ElementsAre("of trees int64: 1|2", "name text: fig|pear"));
  EXPECT_THAT(table("# x,y\n1.5,2\n"), ElementsAre("x float64: 1.5", "y int64: 2"));
  EXPECT_THAT(table("# dry, cold\n1,2\n"), ElementsAre("c1 int64: 1", "c2 int64: 2"));
  EXPECT_THAT(table(",2019,2020\nFR,5,6\n"), ElementsAre("c1 text: FR", "2019 int64: 5", "2020 int64: 6"));
  EXPECT_THAT(table("\"x\" \"y\"\n\"a\" 5 6\n\"b\" 7 8\n"),
              ElementsAre("c1 text: a|b", "x int64: 5|7", "y int64: 6|8"));
}

TEST_F(TextFile, LosesNoFirstRowWithoutANote) {
  EXPECT_EQ(table("10:00:00,21.5\n10:00:10,21.6\n").back(), "c2 float64: 21.5|21.6");
  EXPECT_EQ(table("2024-01-15,start\n2024-01-16,stop\n").back(), "c2 text: start|stop");
  EXPECT_EQ(table("$5,1\n$6,2\n").back(), "c2 int64: 1|2");
  EXPECT_THAT(read("data.csv", "1,fig\n2,pear\n").notes,
              ElementsAre(FieldsAre(mentions("line 1"), "header")));
}

TEST_F(TextFile, PassesOverAFooterOnRequest) {
  EXPECT_THAT(table("a,b\r\n1,2\r\n\r\nSource: the lab\r\nMay\r\n\r\n", {.skipFooter = 2}),
              ElementsAre("a int64: 1", "b int64: 2"));
}

TEST_F(TextFile, TellsAHeaderFromData) {
  EXPECT_THAT(table("1 2\n3 4\n"), ElementsAre("c1 int64: 1|3", "c2 int64: 2|4"));
  EXPECT_THAT(table("a,b\nb,c\nc,a\n"), ElementsAre("c1 text: a|b|c", "c2 text: b|c|a"));
  EXPECT_THAT(table("from,to\nb,c\n"), ElementsAre("from text: b", "to text: c"));
  EXPECT_THAT(table("2023,2024\n3,4\n", {.header = true}), ElementsAre("2023 int64: 3", "2024 int64: 4"));
  EXPECT_THAT(table(",x,x\n1,2,3\n"), ElementsAre("c1 int64: 1", "x int64: 2", "x_2 int64: 3"));
}

TEST_F(TextFile, LeavesOutSeveralRowsOfFurtherNames) {
  EXPECT_THAT(table("time,speed\nElapsed time,Wind speed\ns,m/s\n1,2.5\n2,3.5\n"),
              ElementsAre("time int64: 1|2", "speed float64: 2.5|3.5"));
  EXPECT_THAT(open("data.csv").notes, ElementsAre(FieldsAre(mentions("lines 2 to 3"), "header")));
  EXPECT_THAT(table(",fare,fare\n,min,max\nvendor,,\nA,1,2\nB,3,4\n"),
              ElementsAre("c1 text: A|B", "fare int64: 1|3", "fare_2 int64: 2|4"));
}

TEST_F(TextFile, LeavesOutTheRowsUpToTheNameOfAnIndex) {
  EXPECT_THAT(table(",v,v\nyear,2020,2021\ncity,,\na,0.5,0.6\nb,0.7,0.8\n"),
              ElementsAre("c1 text: a|b", "v float64: 0.5|0.7", "v_2 float64: 0.6|0.8"));
  EXPECT_THAT(table("Price,Close,High\nTicker,AAPL,AAPL\nDate,,\n2024-01-02,1,2\n2024-01-03,3,4\n"),
              ElementsAre("Price date: 2024-01-02|2024-01-03", "Close int64: 1|3", "High int64: 2|4"));
  EXPECT_EQ(table(",v,\nyear,2020,2021\ncity,,\na,0.5,0.6\nb,0.7,0.8\n").front(), "c1 text: a|b");
  EXPECT_EQ(table(",a,b\nx,1,2\ny,,\nz,3,4\n").front(), "c1 text: x|y|z");
}

TEST_F(TextFile, KeepsAFirstRowWhoseReadingsFailed) {
  for (const std::string row : {"s1,<0.1,n.d.", "s1,NA,NA", "s1,pending,error", "s1,DNF,DNS"})
    EXPECT_EQ(table("sample,lead,zinc\n" + row + "\ns2,1.5,2\ns3,2.5,3\n").front(), "sample text: s1|s2|s3");
}

TEST_F(TextFile, KeepsALastRowThatIsASumByChance) {
  EXPECT_EQ(table("firm,staff,sites\nEni,1,5\nBP,2,7\nTotal Energies,3,4\n").back(), "sites int64: 5|7|4");
  EXPECT_EQ(table("name,n\nAda,4\n,4\n").back(), "n int64: 4|4");
  EXPECT_EQ(table("name,a,b\nx,1,2\ny,2,3\n,3,9\n").back(), "b int64: 2|3|9");
  EXPECT_THAT(open("data.csv").notes, ElementsAre(FieldsAre(mentions("kept"), "skip-footer")));
}

TEST_F(TextFile, KeepsRowsThatOnlyStartAsACommentDoes) {
  EXPECT_THAT(table("#ff0000,12\n#00ff00,7\n"), ElementsAre("c1 text: #ff0000|#00ff00", "c2 int64: 12|7"));
  EXPECT_THAT(table("#lost dog\n#found cat\n").front(), testing::HasSubstr("#found cat"));
  folder.write("tags.txt", "tag n\n#cats 12\ndogs 7\n#owls 1\n");
  EXPECT_THAT(tableIn("tags.txt"), ElementsAre("tag text: #cats|dogs|#owls", "n int64: 12|7|1"));
  EXPECT_THAT(table("x y\n1.5 2\n#2.5 3\n3.5 4\n"), ElementsAre("x float64: 1.5|3.5", "y int64: 2|4"));
}

TEST_F(TextFile, TakesNumbersForNamesWhereTheyAreUnlikeTheRows) {
  EXPECT_THAT(table("2023,2024\n3,4\n5,6\n"), ElementsAre("2023 int64: 3|5", "2024 int64: 4|6"));
  EXPECT_THAT(table("0,1,2\n0.5,0.25,1.5\n0.1,0.75,2.5\n"),
              ElementsAre("0 float64: 0.5|0.1", "1 float64: 0.25|0.75", "2 float64: 1.5|2.5"));
  EXPECT_THAT(table("0\n100.1\n99.8\n"), ElementsAre("0 float64: 100.1|99.8"));
  EXPECT_THAT(table("0\n0.1\n0.2\n"), ElementsAre("c1 float64: 0|0.1|0.2"));
  EXPECT_THAT(read("data.csv", "0,1\n150,120\n110,170\n").notes,
              ElementsAre(FieldsAre(mentions("line 1"), "header")));
  EXPECT_EQ(table("0,1,2,3\n51,17,20,9\n4,80,33,12\n").back(), "3 int64: 9|12");
  EXPECT_THAT(table("2023,2024\n2021,2022\n1999,2005\n").front(), "c1 int64: 2023|2021|1999");
}

TEST_F(TextFile, KeepsTheFirstPairOfAnEdgeList) {
  EXPECT_THAT(table("u17,u4\nu2,u9\nu3,u5\n"), ElementsAre("c1 text: u17|u2|u3", "c2 text: u4|u9|u5"));
  EXPECT_THAT(table("ann,bob\nbob,cy\ncy,dee\n").front(), "c1 text: ann|bob|cy");
  for (const std::string pairs : {"YAL001C,YBR123C\nYCR002W,YDR362W\n", "a3f9c1,77be02\n9c01ab,ffe210\n",
                                  "ann@x.org,bob@y.org\ncy@x.org,dee@z.com\n",
                                  "http://a.org,http://b.org\nhttp://c.org,http://d.org\n"}) {
    EXPECT_THAT(table(pairs).front(), testing::StartsWith("c1 text: " + pairs.substr(0, pairs.find(','))))
        << pairs;
  }
  EXPECT_THAT(table("source,target\nu2,u9\nu3,u5\n").front(), "source text: u2|u3");
}

}  // namespace
}  // namespace warplens::test
