#include <QThread>

#include "app/gui/session/table_edits.hpp"
#include "tests/gui/job_test.hpp"
#include "widgets/plots/histogram_plot.hpp"
#include "widgets/plots/scatter_plot.hpp"
#include "widgets/table/column_delegate.hpp"

namespace warplens::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using Cleaning = JobTest;

TEST_F(Cleaning, ShowsTheBulkFirstAndExcludesTheRowsBeyondItsEdge) {
  openRides();
  auto& miles = find<widgets::HistogramPlot>(window, "Histogram of miles");
  EXPECT_LT(miles.xAxis->range().upper, 100);
  EXPECT_LT(find<widgets::ScatterPlot>(window).xAxis->range().upper, 100);
  ASSERT_EQ(miles.edgeNotes().size(), 1);
  EXPECT_THAT(miles.edgeNotes().front().text.toStdString(), StartsWith("1 above "));

  const QPoint note = miles.areaOf(miles.edgeNotes().front()).center();
  clickAt(miles, note);
  EXPECT_EQ(table().selectedRows(), 1);
  rightClick(miles, note);
  chooseFromPopup({"Exclude the Selected Rows"});
  settle();
  EXPECT_EQ(table().info().rows, 120);
  EXPECT_EQ(table().applied(), "");
  EXPECT_TRUE(miles.edgeNotes().empty());
  EXPECT_EQ(listedSteps(), QStringList{"Exclude"});
  EXPECT_EQ(listed("Exclude").data(0, widgets::ColumnDelegate::linesRole).toStringList().mid(1),
            (QStringList{"1 removed", "120 left"}));

  listed("Exclude").setCheckState(0, Qt::Unchecked);
  settle();
  EXPECT_EQ(table().info().rows, 121);
  rightClickListed("Exclude", {"Switch On"});
  EXPECT_EQ(table().info().rows, 120);
}

TEST_F(Cleaning, FiltersByTicksByARangeAndByWhatIsMissing) {
  openRides();
  rightClickListed("payment", {"Keep Only…"});
  EXPECT_EQ(table().info().rows, 121);
  tick("values", "cash");
  EXPECT_EQ(table().info().rows, 40);
  EXPECT_EQ(figure("Of them, empty"), "1");
  pickIn("if-missing", "Empty cells", "Keep their rows");
  EXPECT_EQ(table().info().rows, 41);

  rightClickListed("at", {"Exclude…"});
  enter("to", "2025-03-03");
  EXPECT_EQ(figure("Removed"), "4 (9.8 %)");
  EXPECT_EQ(table().info().rows, 37);
}

TEST_F(Cleaning, AppliesANumberWhenItIsCompleteAndShowsAnErrorWithoutMovingTheForm) {
  openRides();
  rightClickListed("miles", {"Keep Only…"});
  QTest::keyClicks(&box("to"), "1");
  settle();
  EXPECT_EQ(table().info().rows, 121);
  QTest::keyClicks(&box("to"), "00");
  QTest::keyClick(&box("to"), Qt::Key_Return);
  settle();
  EXPECT_EQ(table().info().rows, 120);

  const QPoint before = formula("condition").mapTo(&window, QPoint());
  enter("to", "far");
  EXPECT_THAT(visibleText(window), HasSubstr("To must be a number"));
  EXPECT_EQ(formula("condition").mapTo(&window, QPoint()), before);
  enter("to", "5");
  EXPECT_THAT(visibleText(window), testing::Not(HasSubstr("must be a number")));
}

TEST_F(Cleaning, RenamesAndHidesColumnsAndTheirViewsFollow) {
  openRides();
  answerName("distance (mi)");
  rightClickListed("miles", {"Rename…"});
  EXPECT_NO_THROW(find<widgets::HistogramPlot>(window, "Histogram of distance (mi)"));
  EXPECT_EQ(find<widgets::ScatterPlot>(window).picture().x.title, "distance (mi)");
  rightClickListed("fare", {"Hide"});
  rightClickListed("rider", {"Hide"});
  EXPECT_THROW(find<widgets::HistogramPlot>(window, "Histogram of fare"), std::runtime_error);
  rightClickListed("at", {"Add a Part of the Date", "Weekday"});
  EXPECT_EQ(listedSteps(), (QStringList{"Rename", "Hide", "at weekday"}));
  EXPECT_THAT(exportedTable(),
              StartsWith("at,payment,distance (mi),at weekday\n2025-03-01 00:30:00.000000,cash,1"));

  rightClickListed("Rename", {"Remove"});
  EXPECT_NO_THROW(find<widgets::HistogramPlot>(window, "Histogram of miles"));
}

TEST_F(Cleaning, ClustersAgainWithoutTheOutlierOnceItsStepIsMovedUp) {
  openRides();
  addKMeans("2");
  const gui::NodeId clustering = window.stepPage()->step();
  table().selectNow("miles > 1000");
  settle();
  chooseFromMenu(window, "Selection", "Exclude the Selected Rows");
  const auto clustered = [&] {
    return reportOf(clustering)["sizes"][0].get<int>() + reportOf(clustering)["sizes"][1].get<int>();
  };
  EXPECT_EQ(listedSteps(), (QStringList{"K-means", "Exclude"}));
  EXPECT_EQ(clustered(), 121);
  ASSERT_NE(table().info().find("cluster"), nullptr);

  rightClickListed("Exclude", {"Move Up"});
  EXPECT_EQ(listedSteps(), (QStringList{"Exclude", "K-means"}));
  EXPECT_EQ(clustered(), 120);
}

TEST_F(Cleaning, DedupsInPlaceAndSelectsTheRowsOfARepeat) {
  open(folder.write("edges.csv", "a,b,n\n1,2,5\n2,1,7\n3,4,1\n"));
  press("Dedup");
  press("(a, b) is the same as (b, a)");
  tick("sum", "n");
  showDetails("Most repeated");
  clickAt(*details().viewport(), detailPixel(0));
  EXPECT_EQ(table().selectedRows(), 2);
  press("Apply to this table");
  EXPECT_EQ(exportedTable(), "a,b,n\n1,2,12\n3,4,1\n");
}

TEST_F(Cleaning, RemovesWholeRowsThatRepeatAndNoneForAGap) {
  open(folder.write("orders.csv",
                    "id,shop,item,units,price\n7,a,pen,,2.5\n1,a,ink,2,4\n7,a,pen,,2.5\n7,a,pad,1,3\n"));
  press("Dedup");
  press("Histogram");
  EXPECT_EQ(exportedTable(), "id,shop,item,units,price\n7,a,pen,,2.5\n1,a,ink,2,4\n7,a,pad,1,3\n");
}

TEST_F(Cleaning, TakesAResultThatComesWhileItsStepIsOff) {
  openRides();
  const gui::NodeId step = workspace.addStep(workspace.current(), "keep", {{"condition", "miles < 100"}});
  // The engine answers meanwhile, but the window has not heard of it.
  QThread::msleep(300);
  switchStepOff(workspace, step, true);
  settle();
  EXPECT_EQ(table().info().rows, 121);
  switchStepOff(workspace, step, false);
  settle();
  EXPECT_EQ(table().info().rows, 120);
}

TEST_F(Cleaning, DropsAFilterThatWasLeftBlank) {
  openRides();
  rightClickListed("miles", {"Exclude…"});
  rightClickListed("payment", {"Keep Only…"});
  EXPECT_EQ(listedSteps(), QStringList{"Keep only"});
}

TEST_F(Cleaning, LeavesNoStepBehindThatWasOnlyLookedAt) {
  openRides();
  press("K-means");
  press("Dedup");
  EXPECT_EQ(listedSteps(), QStringList{"Dedup"});
  press("Keep");
  addStepNamed("impute");
  addStepNamed("pivot");
  EXPECT_EQ(listedSteps(), (QStringList{"Dedup", "Group"}));
}

TEST_F(Cleaning, CompletesANameOfWhichAWordIsTypedAlready) {
  open(folder.write("prices.csv", "Unit Price,n\n2.5,2\n3,1\n"));
  addStepNamed("formula");
  QTest::keyClicks(&formula(), "n * Unit Pr");
  QTest::keyClick(&formula(), Qt::Key_Return);
  settle();
  EXPECT_EQ(formula().toPlainText(), "n * `Unit Price`");
  EXPECT_EQ(detail(0, 2), "5");
}

}  // namespace
}  // namespace warplens::test
