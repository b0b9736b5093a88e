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

TEST_F(Combining, ShowsTheJoinedRowsIfThereIsNoKeyToCheck) {
  open(folder.write("sales.csv", "shop,total\nN,5\nS,7\n"));
  joinFile("shop,town\nN,Oslo\nS,Rome\n");
  EXPECT_EQ(detail(1, 2), "Rome");
}

TEST_F(Combining, StopsAtARepeatedKeyAndExportsNothingMeanwhile) {
  openRides();
  joinFile("rider,town\nr00,Oslo\nr01,Bern\nr01,Rome\n");
  EXPECT_THAT(visibleText(window), HasSubstr(R"(2 rows have rider = "r01")"));
  EXPECT_EQ(figure("Matched"), "20 (16.5 %)");
  EXPECT_EQ(detail(0, 0), "Repeated in the other table");
  EXPECT_EQ(detail(0, 1), "r01");
  EXPECT_EQ(table().info().find("town"), nullptr);
  pressKeys("Ctrl+Shift+E");
  EXPECT_THAT(visibleText(window), HasSubstr("The table is out of date, because Join did not finish"));
  pickIn("repeats", "Repeated key", "Take every row");
  EXPECT_EQ(table().info().rows, 131);
  pressKeys("Ctrl+Z");
  settle();
  EXPECT_EQ(workspace.state(window.stepPage()->step()).status, model::Status::failed);
  EXPECT_EQ(table().info().rows, 121);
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

TEST_F(Combining, SelectsTheRowsOfMoreGroupsThanCanBeListed) {
  // Each even rider has a second ride, which is the only long one.
  std::string text = "rider,payment,miles\n";
  for (int rider = 0; rider < 30'000; ++rider)
    text += std::format("r{0},cash,1\n", rider) + (rider % 2 == 0 ? std::format("r{},card,9\n", rider) : "");
  open(folder.write("rides.csv", text));
  const gui::LiveTable& rides = table();
  groupByRider();
  table().selectNow("4 <= `mean miles` <= 6");
  waitUntil([&] { return rides.selectedRows() == 30'000; });
  EXPECT_EQ(rides.applied(), "per(4 <= mean(miles) <= 6, rider)");

  // The mean of the groups is not that of the rides, so this has no such rule.
  table().selectNow("rows > mean(rows)");
  waitUntil([&] { return rides.applied().empty(); });
  EXPECT_THAT(visibleText(window), HasSubstr("join them back"));

  table().selectNow("rows == 1");
  waitUntil([&] { return rides.selectedRows() == 15'000; });
  showTab(0);
  chooseFromMenu(window, "Selection", "Exclude the Selected Rows");
  settle();
  EXPECT_EQ(table().info().rows, 30'000);
}

TEST_F(Combining, FollowsAJoinedColumnThatIsRenamedInItsOwnTable) {
  openRides();
  joinFile("rider,fare\nr00,1\nr01,2\n");
  rightClickListed("fare_2", {"Exclude Rows Where It Is Missing"});
  table().selectNow("fare_2 == 2 and fare > 5");
  settle();
  const gui::LiveTable& rides = table();
  ASSERT_EQ(rides.selectedRows(), 10);

  showTab(1);
  answerName("tariff");
  rightClickListed("fare", {"Rename…"});
  EXPECT_EQ(rides.applied(), "tariff == 2 and fare > 5");
  EXPECT_EQ(rides.selectedRows(), 10);
  showTab(0);
  EXPECT_THAT(exportedTable(), StartsWith("at,rider,payment,miles,fare,tariff\n"));
  EXPECT_EQ(rides.info().rows, 20);

  showTab(1);
  rightClickListed("Rename", {"Remove"});
  EXPECT_EQ(rides.applied(), "fare_2 == 2 and fare > 5");
  pressKeys("Ctrl+Z");
  settle();
  EXPECT_EQ(rides.applied(), "tariff == 2 and fare > 5");
  EXPECT_EQ(rides.info().rows, 20);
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
  EXPECT_EQ(folder.readUnquoted("results/rides-table.csv"), exported);

  showTab(1);
  onNextDialog([&](QWidget& dialog) {
    click(find<QAbstractButton>(dialog, "Save…"));
    answerNextFileDialog(folder / "report.html");
  });
  pressKeys("Ctrl+R");
  const std::string report = folder.read("report.html");
  EXPECT_THAT(report,
              testing::AllOf(
                  HasSubstr("Exclude. Column: payment; Empty cells: Remove their rows (1 removed, 120 left)"),
                  HasSubstr("Group. A row for each: rider"), HasSubstr("Short rides")));
  EXPECT_THAT(report, testing::Not(HasSubstr("<h2>rides.csv")));
}

TEST_F(Combining, RemovesTheRowsThatTwoAppendedFilesShare) {
  open(folder.write("may.csv", "item,price,tax\nnut,1.5,0.1\nfig,2.5,0.2\n"));
  const std::filesystem::path june = folder.write("june.csv", "item,price,tax\nfig,2.5,0.2\nfig,3.5,0.3\n");
  addStepNamed("append", [june] { answerNextFileDialog(june); });
  pressKeys("Ctrl+5");
  settle();
  EXPECT_EQ(exportedTable(),
            "item,price,tax,source\nnut,1.5,0.1,may.csv\nfig,2.5,0.2,may.csv\nfig,3.5,0.3,june.csv\n");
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
