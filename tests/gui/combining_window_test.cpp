#include "tests/gui/job_test.hpp"

namespace warplens::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class Combining : public JobTest {
 protected:
  void joinFile(const std::string& text) {
    const std::filesystem::path path = folder.write("riders.csv", text);
    addStepNamed("lookup", [path] { answerNextFileDialog(path); });
  }

  void groupByRider() {
    rightClickListed("payment", {"Exclude Rows Where It Is Missing"});
    rightClickListed("rider", {"Group by This"});
    press("Add a measure");
    pickIn("measures", "Measures", "miles");
    press("Open as a Table");
  }
};

TEST_F(Combining, SuggestsTheKeysOfAJoinAndShowsWhatHasNoMatch) {
  openRides();
  joinFile(
      "town,id\nOslo,r00\nBern,r01\nRome,r02\nRiga,r03\nFaro,r04\nGenf,r05\nGraz,r06\nBonn,r07\nPisa,"
      "r08\nLund,r09\nMetz,r10\n");
  EXPECT_EQ(workspace.document().at(workspace.current()).name, "rides.csv");
  EXPECT_EQ(figure("Unmatched"), "11 (9.1 %)");
  EXPECT_EQ(detail(0, 1), "r11");
  clickAt(*details().viewport(), detailPixel(0));
  EXPECT_EQ(table().selectedRows(), 11);
  EXPECT_THAT(exportedTable(), StartsWith("at,rider,payment,miles,fare,town\n"));
}

TEST_F(Combining, StopsAtARepeatedKeyAndExportsNothingMeanwhile) {
  openRides();
  joinFile("rider,town\nr00,Oslo\nr01,Bern\nr01,Rome\n");
  EXPECT_THAT(visibleText(window),
              testing::AllOf(HasSubstr("r01"), HasSubstr("20 rows match, and 101 do not")));
  EXPECT_EQ(table().info().find("town"), nullptr);
  pressKeys("Ctrl+Shift+E");
  EXPECT_THAT(visibleText(window), HasSubstr("The table is out of date, because Join did not finish"));
  pickIn("repeats", "Repeated key", "Take every row");
  EXPECT_EQ(table().info().rows, 131);
}

TEST_F(Combining, SelectsTheRowsOfSelectedGroups) {
  openRides();
  const gui::LiveTable& rides = table();
  groupByRider();
  ASSERT_EQ(table().info().rows, 12);
  table().selectNow("`mean miles` > 11");
  waitUntil([&] { return rides.selectedRows() == 20; });
  EXPECT_EQ(rides.applied(), R"(rider in ("r10", "r11"))");
  clickAt(*details().viewport(), detailPixel(0));
  waitUntil([&] { return rides.selectedRows() == 10; });
  window.escape();
  waitUntil([&] { return rides.applied().empty(); });
}

TEST_F(Combining, GroupsClustersAndJoinsBackAndAReplayAndAReportAgree) {
  openRides();
  groupByRider();
  addKMeans("2");
  const int shortRides = reportOf(window.stepPage()->step())["centers"][0][0] < 6 ? 0 : 1;
  answerName("Short rides");
  rightClick(*details().viewport(), detailPixel(shortRides));
  chooseFromPopup({"Rename This Cluster…"});
  settle();

  showTab(0);
  addStepNamed("join", [] {
    onNextDialog([](QWidget& dialog) { QTest::keyClick(&find<QListWidget>(dialog), Qt::Key_Return); });
  });
  EXPECT_EQ(figure("Matched"), "120 (100.0 %)");
  EXPECT_EQ(listedSteps(), (QStringList{"Exclude", "Group", "Join"}));
  const std::string exported = exportedTable();
  EXPECT_THAT(exported, StartsWith("at,rider,payment,miles,fare,rows,mean miles,cluster,cluster name\n"));
  EXPECT_THAT(exported, HasSubstr(std::format(",{},Short rides\n2025-03-01 06:30:00", shortRides)));

  saveAs("work.warplens");
  ASSERT_EQ(runInFolder("warplens-cli run work.warplens --output-dir results"), 0);
  EXPECT_EQ(unquoted("results/rides-table.csv"), exported);

  showTab(1);
  onNextDialog([&](QWidget& dialog) {
    click(find<QAbstractButton>(dialog, "Save…"));
    answerNextFileDialog(folder / "report.html");
  });
  pressKeys("Ctrl+R");
  const std::string report = folder.read("report.html");
  EXPECT_THAT(report,
              testing::AllOf(HasSubstr("Exclude. Column: payment; Missing: Is missing (1 removed, 120 left)"),
                             HasSubstr("Group. A row for each: rider"), HasSubstr("Short rides")));
  EXPECT_THAT(report, testing::Not(HasSubstr("<h2>rides.csv")));
}

TEST_F(Combining, AppendsAFileAndRenamesTheTab) {
  open(folder.write("june.csv", "n\n1\n"));
  const std::filesystem::path july = folder.write("july.csv", "n,note\n2.5,late\n");
  addStepNamed("union", [july] { answerNextFileDialog(july); });
  answerName("June");
  rightClickListed("june.csv", {"Rename…"});
  EXPECT_EQ(find<QTabWidget>(window).tabText(0), "June");
  EXPECT_THAT(exportedTable(),
              testing::AllOf(StartsWith("n,note,source\n"), HasSubstr(",June\n2.5,late,july.csv\n")));
}

}  // namespace
}  // namespace warplens::test
