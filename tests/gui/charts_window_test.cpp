#include <QClipboard>
#include <QMenu>
#include <QRegularExpression>

#include "tests/gui/job_test.hpp"
#include "widgets/plots/scatter_plot.hpp"

namespace warplens::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;

class Charts : public JobTest {
 protected:
  Charts() {
    window.resize(1600, 1000);
    openRides();
    rightClickListed("payment", {"Exclude Rows Where It Is Missing"});
  }
};

TEST_F(Charts, DrawAMeanByHourThatFollowsTheSelectionAndSelectsByAClick) {
  chooseFromMenu(window, "Add view", "Bar chart");
  pickIn("by", "A bar for each", "at");
  pickIn("by", "Part of the date", "Hour of day");
  pickIn("measure", "Measure", "miles");
  EXPECT_THAT(chartValues(), ElementsAre(5, 6.25, 7.5, 8.75));
  EXPECT_EQ(panelOf(chart()).title(), "Mean miles by at hour of day");

  table().selectNow(R"(payment == "cash")");
  settle();
  EXPECT_THAT(chartValues(true), ElementsAre(1, 10.25, 7.5, 4.75));
  clickAt(chart(), chart().toPixel({1, 2}));
  EXPECT_EQ(table().applied(), "hour(at) == 6");
  answerNextQuestion("&All Rows", [this] { answerNextFileDialog(folder / "hours.csv"); });
  press("export");
  EXPECT_THAT(folder.readUnquoted("hours.csv"), HasSubstr("at hour of day,mean miles,rows\n0,5"));
}

TEST_F(Charts, RankCategoriesAndStackTheirParts) {
  rightClickListed("rider", {"Bar Chart by This"});
  pickIn("measure", "Measure", "miles");
  pickIn("measure", "Statistic", "Sum");
  enter("top", "2");
  EXPECT_THAT(chartValues(), ElementsAre(127.5, 115));
  EXPECT_THAT(legendOf(chart()), HasSubstr("The 2 highest of 12 values of rider"));
  pickIn("split", "Split by", "payment");
  EXPECT_TRUE(chart().picture().isStacked());
  EXPECT_THAT(legendOf(chart()), HasSubstr("payment; card; cash"));

  for (QAction* action : panelOf(chart()).menu().actions()) {
    if (action->text().contains("Side by Side")) action->trigger();
  }
  enter("top", "3");
  EXPECT_FALSE(chart().picture().isStacked());
  saveAs("work.warplens");
  EXPECT_THAT(folder.read("work.warplens"), testing::ContainsRegex("side_by_side\": ?true"));
}

TEST_F(Charts, CountByCalendarWeeksAndSelectAStretchOfThem) {
  rightClickListed("at", {"Line Chart over This"});
  pickIn("by", "Part of the date", "Week");
  EXPECT_THAT(chartValues(), ElementsAre(8, 28, 28, 28, 28));
  const auto pixelOf = [&](int week) { return chart().toPixel({chart().picture().positionOf(week), 15}); };
  dragThrough(chart(), {pixelOf(1) - QPointF(9, 0), pixelOf(3) + QPointF(9, 0)}, Qt::ShiftModifier);
  settle();
  EXPECT_EQ(table().selectedRows(), 84);
}

TEST_F(Charts, TickWeeksOnMondays) {
  open(folder.write("quarter.csv", "day,total\n2019-01-01,1\n2019-02-11,2\n2019-03-30,4\n"));
  rightClickListed("day", {"Line Chart over This"});
  pickIn("by", "Part of the date", "Week");
  chart().xAxis->ticker()->setTickCount(6);
  chart().replot();
  chart().grab();
  const QStringList labels = chart().xAxis->tickVectorLabels();
  ASSERT_FALSE(labels.isEmpty());
  EXPECT_EQ(QDate::fromString(labels.front(), Qt::ISODate).dayOfWeek(), Qt::Monday);
}

TEST_F(Charts, SayWhatAPivotMeasures) {
  const gui::NodeId step =
      workspace.addStep(workspace.current(), "group",
                        {{"by", "rider"}, {"measures", "mean(fare) as price"}, {"pivot", "payment"}});
  settle();
  EXPECT_EQ(workspace.state(step).result->line, "price by rider and payment; 12 groups");
}

TEST_F(Charts, HandOverTheirNumbersAndTheirFigureFromTheForm) {
  chooseFromMenu(window, "Add view", "Bar chart");
  EXPECT_EQ(find<QAbstractButton>(window, "export").text(), "Export Numbers…");
  chooseFromMenu(*window.stepPage(), "More", "Copy This Summary");
  EXPECT_THAT(QGuiApplication::clipboard()->text().toStdString(), testing::StartsWith("Groups\t2\n"));
  bool isOffered = false;
  onNextDialog([&](QWidget& dialog) {
    isOffered = find<QLineEdit>(dialog, "Title").text().contains("payment");
    dialog.close();
  });
  chooseFromMenu(*window.stepPage(), "More", "Save as Figure…");
  EXPECT_TRUE(isOffered);
}

TEST_F(Charts, DrawBoxesAndAHeatMap) {
  chooseFromMenu(window, "Add view", "Box plot");
  EXPECT_THAT(chartValues(), ElementsAre(7.5, 6.125));
  EXPECT_THAT(chart().picture().chart.cells.back().box,
              ElementsAre(1, DoubleNear(3.8125, 1e-9), DoubleNear(8.1875, 1e-9), 10.25));
  press("Remove this step");

  chooseFromMenu(window, "Add view", "Heat map");
  pickIn("up", "Down", "at");
  pickIn("up", "Part of the date", "Weekday");
  pickIn("by", "Across", "payment");
  EXPECT_EQ(chart().picture().chart.split.value_or(model::ChartAxis{.places = {{}}}).places.back().label,
            "Sun");
  clickAt(chart(), chart().toPixel({1, 6}));
  EXPECT_EQ(table().applied(), R"(payment == "cash" and weekday(at) == 7)");
  EXPECT_EQ(table().selectedRows(), chart().picture().chart.cells.back().rows);
}

TEST_F(Charts, AskWhetherToExportTheNumbersOfTheSelectedRows) {
  chooseFromMenu(window, "Add view", "Heat map");
  pickIn("by", "Across", "payment");
  pickIn("up", "Down", "rider");
  table().selectNow(R"(rider == "r01")");
  settle();
  const auto exported = [&](const QString& answer, const std::string& file) {
    answerNextQuestion(answer, [=, this] { answerNextFileDialog(folder / file); });
    press("export");
    return folder.readUnquoted(file);
  };
  EXPECT_THAT(exported("&All Rows", "all.csv"), HasSubstr("cash,r00,10\n"));
  EXPECT_EQ(exported("Only the &Selected", "some.csv"), "payment,rider,rows\ncard,r01,10\n");
  EXPECT_THAT(chartValues(), ElementsAre(10));
}

TEST_F(Charts, OpenAPairOfTheCorrelationsWithItsLine) {
  chooseFromMenu(window, "Add view", "Correlations");
  const double r = chartValues().at(1);
  clickAt(chart(), chart().toPixel({1, 0}));
  auto& scatter = find<widgets::ScatterPlot>(window);
  EXPECT_NEAR(scatter.picture().trend.value_or(model::Trend{}).r, r, 1e-9);
  table().selectNow(R"(payment == "card")");
  settle();
  EXPECT_THAT(legendOf(scatter), HasSubstr("r = 1.000, of 80 rows"));
}

TEST_F(Charts, FitALineToWhatLogarithmicAxesShow) {
  open(folder.write("orbits.csv", "radius,period\n1,10\n4,80\n9,270\n100,10000\n0,5\n"));
  auto& scatter = find<widgets::ScatterPlot>(window);
  for (QAction* action : panelOf(scatter).menu().actions()) {
    if (action->text().contains(QRegularExpression("Fitted|Logarithmic"))) action->trigger();
  }
  settle();
  EXPECT_THAT(legendOf(scatter), HasSubstr("log₁₀ y = 1.5 log₁₀ x + 1; r = 1.000, of 4 rows"));
}

TEST_F(Charts, NameEveryBarInASmallWindowAndSpanALogarithmicAxis) {
  window.resize(1366, 768);
  std::string text = "x,y,kind\n";
  for (int kind = 0; kind < 20; ++kind)
    text += std::format("{}.5,{}.5,the kind number {}\n", 1 << kind, kind, kind);
  open(folder.write("kinds.csv", text));
  chooseFromMenu(window, "Add view", "Bar chart");
  pickIn("by", "A bar for each", "kind");
  pickIn("measure", "Measure", "x");
  press("Logarithmic axis");
  chart().grab();
  EXPECT_EQ(chart().yAxis->tickVectorLabels().size(), 20);
  EXPECT_FALSE(chart().visibleRegion().isEmpty());
  enter("top", "9");
  chart().grab();
  EXPECT_EQ(chart().yAxis->tickVectorLabels().size(), 9);
  enter("top", "20");
  EXPECT_EQ(chart().xAxis->scaleType(), QCPAxis::stLogarithmic);
  EXPECT_THAT(chart().xAxis->range().lower, testing::AllOf(testing::Gt(0), testing::Lt(1.5)));
}

TEST_F(Charts, CompareTheSelectionAndAnyTwoNamedSets) {
  showDetails("Compare");
  table().selectNow("fare - 2 * miles < 15");
  settle();
  EXPECT_EQ(detail(0, 1), "1.00");
  EXPECT_THAT(detail(0, 0).toStdString(), testing::AnyOf("payment", "rider"));
  EXPECT_EQ(details().model()->rowCount(), 3);

  answerName("cheap");
  chooseFromMenu(window, "Selection", "Name the Selected Rows…");
  showDetails("Compare");
  pick("Rows A", "cheap");
  pick("Rows B", "payment: card");
  EXPECT_THAT(visibleText(window), HasSubstr("A: 40 rows; B, in grey: 80"));

  press("Add as step");
  exportTo("differences.csv");
  EXPECT_THAT(folder.readUnquoted("differences.csv"),
              testing::AllOf(testing::StartsWith("column,separation,mean_a,mean_b"), HasSubstr("\nmiles,")));
  saveAs("work.warplens");
  ASSERT_EQ(runInFolder("warplens-cli run work.warplens --output-dir results"), 0);
  EXPECT_EQ(folder.read("results/rides-compare.csv"), folder.read("differences.csv"));
}

TEST_F(Charts, KeepTheirTitlesInAFigureAndInTheProject) {
  chooseFromMenu(window, "Add view", "Bar chart");
  onNextDialog([&](QWidget& dialog) {
    type(find<QLineEdit>(dialog, "Title"), "Cards <lead>");
    type(find<QLineEdit>(dialog, "Vertical axis"), "Rides");
    type(find<QLineEdit>(dialog, "Caption"), "March 2025");
    click(find<QAbstractButton>(dialog, "Save…"));
    answerNextFileDialog(folder / "figure.svg");
  });
  emit panelOf(chart()).figureRequested();
  settle();
  EXPECT_THAT(folder.read("figure.svg"), testing::AllOf(HasSubstr(">Cards &lt;lead&gt;<"),
                                                        HasSubstr(">Rides<"), HasSubstr(">March 2025<")));

  saveAs("work.warplens");
  open(folder / "work.warplens");
  EXPECT_THAT(chartValues(), ElementsAre(80, 40));
  EXPECT_EQ(panelOf(chart()).figureText().value_or(widgets::FigureText{}).caption, "March 2025");
}

}  // namespace
}  // namespace warplens::test
