// Arranging a table's views, and the ways in which each can draw.
#include <QThread>
#include <QToolTip>
#include <QTreeWidget>

#include "app/gui/session/table_edits.hpp"
#include "tests/gui/table_test.hpp"
#include "widgets/chrome/view_grid.hpp"
#include "widgets/table/column_delegate.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;

class Views : public TableTest {
 protected:
  Views() {
    open(folder.write("t.csv",
                      "x,y,mass,kind,day\n0.5,1.5,10.5,a,2024-01-01\n5.5,2.5,20.5,b,2024-03-01\n"
                      "50.5,3.5,,b,2024-06-01\n500.5,4.5,40.5,b,2024-12-01\n"));
  }

  QStringList order() {
    QStringList titles;
    for (const widgets::ViewPanel* panel : find<widgets::ViewGrid>(window).panels())
      titles << find<widgets::Plot>(*panel).accessibleName();
    return titles;
  }

  /// The engine then has the new rows, and the window has yet to hear of them.
  void filterUnheard(const std::string& condition) {
    {
      const EnginePause pause(workspace.jobs());
      workspace.session().setParameters(workspace.addStep(workspace.current(), "keep"),
                                        {{"condition", condition}});
      QTest::qWait(50);
    }
    QThread::msleep(500);
  }

  QTreeWidgetItem& columnItem(const QString& name) {
    return *find<QTreeWidget>(window).findItems(name, Qt::MatchExactly | Qt::MatchRecursive).back();
  }
};

TEST_F(Views, AreAddedMovedAndClosed) {
  const QString points = scatter().accessibleName();
  chooseFromMenu(window, "Add view", "Histogram");
  EXPECT_THAT(order(), ElementsAre(points, "Histogram of x", "Histogram of y", "Histogram of mass"));

  chooseFromMenu(panelOf(histogram("mass")), "Options of this view", "Move Left");
  EXPECT_THAT(order(), ElementsAre(points, "Histogram of mass", "Histogram of x", "Histogram of y"));

  auto& grip = find<QWidget>(panelOf(histogram("y")), "Drag to move this view");
  drag(grip, grip.rect().center(),
       grip.mapFromGlobal(scatter().mapToGlobal(QPoint(scatter().width() / 2, 2))));
  settle();
  EXPECT_THAT(order(), ElementsAre("Histogram of y", points, "Histogram of mass", "Histogram of x"));

  chooseFromMenu(panelOf(histogram("x")), "Options of this view", "Move Up");
  EXPECT_THAT(order(), ElementsAre("Histogram of y", points, "Histogram of x", "Histogram of mass"));

  while (!order().isEmpty()) press("Close this view");
  EXPECT_EQ(window.stepPage(), nullptr);
  chooseFromMenu(window, "Add view", "Scatter plot");
  EXPECT_EQ(scatter().picture().markers.size(), 4);
}

TEST_F(Views, ListTheColumnsAndPlotOneOnRequest) {
  const QTreeWidgetItem& item = columnItem("mass");
  EXPECT_EQ(item.data(0, widgets::ColumnDelegate::factsRole).toString(), "number, 1 missing");
  EXPECT_THAT(columnItem("kind").data(0, widgets::ColumnDelegate::barsRole).value<QList<double>>(),
              ElementsAre(1.0 / 3, 1));

  auto& list = find<QTreeWidget>(window);
  const QPoint pixel = list.visualItemRect(&item).center();
  QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, pixel);
  doubleClick(*list.viewport(), pixel);
  settle();
  EXPECT_EQ(histogram("mass").histogram().missing, 1);
}

TEST_F(Views, SpaceALogarithmicAxisByRatio) {
  chooseFromMenu(panelOf(scatter()), "Options of this view", "Logarithmic X");
  const auto across = [this](double x) { return scatter().toPixel({x, 2}).x(); };
  EXPECT_NEAR(across(10) - across(1), across(100) - across(10), 1e-6);
  EXPECT_EQ(scatter().picture().markers.size(), 4);
}

TEST_F(Views, FitNewRowsThoughAZoomIsUnderWay) {
  filterUnheard("x < 10");
  turnWheel(scatter(), scatter().rect().center(), 1);
  settle();
  EXPECT_NEAR(scatter().xAxis->range().lower, 0.3, 1e-9);
  EXPECT_NEAR(scatter().xAxis->range().upper, 5.7, 1e-9);
  EXPECT_EQ(scatter().picture().markers.size(), 2);
}

TEST_F(Views, DropTheRowsOfAStepThatWasSwitchedOffBeforeItWasShown) {
  filterUnheard("x < 10");
  turnWheel(scatter(), scatter().rect().center(), -1);
  QThread::msleep(200);
  switchStepOff(workspace, workspace.document().currentVersionOf(workspace.current()), true);
  settle();
  EXPECT_EQ(scatter().picture().markers.size(), 4);
}

TEST_F(Views, LabelADateAxisWithDates) {
  pick("Horizontal column", "day");
  EXPECT_THAT(scatter().xAxis->tickVectorLabels().join(' ').toStdString(), mentions("2024"));
}

TEST_F(Views, NameEveryBarOfAFewCategories) {
  open(folder.write("weather.csv",
                    "x,y,sky\n1.5,2.5,fog\n2.5,0.5,hail\n3.5,1.5,rain\n1.5,3.5,snow\n0.5,1.5,sun\n"));
  pick("Column", "sky");
  EXPECT_THAT(histogram("sky").xAxis->tickVectorLabels(), ElementsAre("fog", "hail", "rain", "snow", "sun"));
}

TEST_F(Views, ColourByCategoryOrByValue) {
  pick("Colour", "kind");
  EXPECT_EQ(legendOf(scatter()), "kind; a (1); b (3)");
  pick("Colour", "mass");
  EXPECT_EQ(scatter().picture().coloring.shades, (Interval{10.5, 40.5}));
}

TEST_F(Views, TellOfTheNearestRow) {
  // The real pointer, since a tip that opens under it closes at once.
  QCursor::setPos(scatter().mapToGlobal(scatter().toPixel({500.5, 4.5}) + QPointF(-4, 3)).toPoint());
  waitUntil([] { return QToolTip::isVisible(); });
  EXPECT_THAT(QToolTip::text().toStdString(), testing::AllOf(mentions("Row 4"), mentions("2024-12-01")));
}

TEST_F(Views, TellHowManyRowsShareTheCellOfTheNearest) {
  std::string text = "x,y,n\n";
  for (int row = 0; row < 12'000; ++row) text += std::format("{0}.5,{0}.5,{1}\n", row % 3, row % 2);
  open(folder.write("many.csv", text));
  const auto tipAt = [this](double both) {
    QToolTip::hideText();
    waitUntil([] { return !QToolTip::isVisible(); });
    QCursor::setPos(scatter().mapToGlobal(scatter().toPixel({both, both}) + QPointF(-3, 2)).toPoint());
    waitUntil([] { return QToolTip::isVisible(); });
    return QToolTip::text().toStdString();
  };
  EXPECT_THAT(tipAt(1.5), mentions("4,000 rows in its cell"));
  selectWhere("n == 1");
  EXPECT_THAT(tipAt(2.5), mentions("2,000 selected rows in its cell"));
}

TEST_F(Views, SplitAndNormaliseAHistogram) {
  enter("bins", "2");
  pick("Split by", "kind");
  const auto& parts = histogram().chart().parts;
  ASSERT_EQ(parts.size(), 2);
  EXPECT_THAT(parts[0].counts, ElementsAre(1, 0));
  EXPECT_THAT(parts[1].counts, ElementsAre(2, 1));
  pick("Height", "Share");
  EXPECT_LT(histogram().yAxis->range().upper, 1.2);
}

TEST_F(Views, KeepTheirLegendsOffTheirPlotsWhenCrowded) {
  press("K-means");
  for (const char* kind : {"Scatter plot", "Histogram", "Histogram", "Scatter plot", "Scatter plot"})
    chooseFromMenu(window, "Add view", kind);
  const auto plots = window.findChildren<widgets::ScatterPlot*>();
  ASSERT_EQ(plots.size(), 4);
  for (const widgets::ScatterPlot* plot : plots) {
    const auto& legend = *panelOf(*plot).findChild<widgets::Legend*>();
    EXPECT_GT(legend.y(), plot->geometry().bottom());
    EXPECT_LT(legend.arrange(legend.width()).back().bottom(), legend.height());
  }
}

TEST_F(Views, GiveOneAllTheRoomAndTakeItBack) {
  const int width = scatter().width();
  const auto toggle = [&] {
    for (QAction* action : panelOf(scatter()).menu().actions()) {
      if (action->text().remove('&') == "Show This View Alone") action->trigger();
    }
    settle();
  };
  toggle();
  EXPECT_GT(scatter().width(), find<widgets::ViewGrid>(window).width() - 50);
  toggle();
  EXPECT_NEAR(scatter().width(), width, 5);
}

TEST_F(Views, FitASmallScreenWithEveryAnalysis) {
  for (const char* analysis :
       {"K-means", "PCA", "Dedup", "Match", "Shrink", "Derive", "Group", "Keep only", "Heat map"}) {
    addStepNamed(analysis);
    EXPECT_LE(window.minimumSizeHint().width(), 1366) << analysis;
    EXPECT_LE(window.minimumSizeHint().height(), 700) << analysis;
  }
}

}  // namespace
}  // namespace warplens::test
