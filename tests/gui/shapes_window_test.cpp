// HDBSCAN and UMAP, from their forms to what they show and export.
#include <QMenu>
#include <QSlider>

#include "tests/gui/table_test.hpp"
#include "tests/support/shapes.hpp"

namespace warplens::test {
namespace {

class Shapes : public TableTest {
 protected:
  void findShapes() {
    open(folder.write("shapes.csv", shapesTable()));
    press("K-means");
    press("Standardise columns");
    press("HDBSCAN");
    enter("min-cluster-size", "20");
  }

  void name(int cluster, const QString& text) {
    onNextDialog([&](QWidget& dialog) {
      type(find<QLineEdit>(dialog), text);
      QTest::keyClick(&find<QLineEdit>(dialog), Qt::Key_Return);
    });
    rightClick(*grid().viewport(), cellPixel(cluster));
    chooseFromPopup({"Rename This Cluster…"});
    settle();
  }

  void tickInPlotMenu(const QString& text) {
    for (QAction* action : panelOf(scatter()).menu().actions()) {
      if (action->text().remove('&') == text) action->trigger();
    }
    settle();
  }

  QStringList clusterNames() {
    QStringList names;
    for (int row = 0; row < grid().model()->rowCount(); ++row) names << cellsOfRow(row).front();
    return names;
  }

  /// Adds a step, and does not wait for it.
  gui::NodeId start(const std::string& analysis, const model::Json& values) {
    const gui::NodeId step = workspace.addStep(workspace.current(), analysis, values);
    workspace.activate(step);
    return step;
  }
};

TEST_F(Shapes, StandBesideKMeansOnTheSameColumns) {
  findShapes();
  EXPECT_THAT(visibleText(window), mentions("round groups", "any shape"));
  EXPECT_FALSE(find<QAbstractButton>(window, "Standardise columns").isChecked());
  EXPECT_EQ(figure("Clusters"), "4");
  EXPECT_EQ(figure("Noise"), "1 (0.3 %)");
  tickInPlotMenu("Show All Values");
  EXPECT_THAT(legendOf(scatter()), mentions("0 (200)", "No cluster (1 of 2 drawn)"));
  EXPECT_TRUE(scatter().picture().centers.empty());

  press("K-means");
  click(find<QAbstractButton>(*window.stepPage(), "HDBSCAN"));
  settle();
  click(find<QAbstractButton>(*window.stepPage(), "K-means"));
  settle();
  EXPECT_EQ(scatter().picture().centers.size(), 3);
  EXPECT_EQ(workspace.table(workspace.current())->info().columns.size(), 5) << "each has one step";
}

TEST_F(Shapes, ColourThePlotsWhenTheirStepIsChosen) {
  open(folder.write("shapes.csv", shapesTable()));
  const gui::NodeId kmeans = start("kmeans", model::Json::object());
  settle();
  start("hdbscan", {{"min-cluster-size", 20}});
  settle();
  EXPECT_TRUE(scatter().picture().centers.empty());
  workspace.activate(kmeans);
  settle();
  EXPECT_FALSE(scatter().picture().centers.empty());
  EXPECT_THAT(legendOf(scatter()), testing::Not(mentions("No cluster"))) << "its one row cannot be drawn";
}

TEST_F(Shapes, AreComparedOnlyWithRowsThatTookPart) {
  open(folder.write("gaps.csv", "x,y\n1.5,1.5\n1.6,1.4\n1.4,1.7\n9.5,9.5\n9.6,9.4\n9.4,9.7\n500.5,\n"));
  start("kmeans", {{"k", 2}, {"columns", std::vector<std::string>{"x", "y"}}});
  settle();
  rightClick(*grid().viewport(), cellPixel(0));
  chooseFromPopup({"Compare It with the Rest"});
  settle();
  EXPECT_THAT(visibleText(window), mentions("A: 3 rows; B, in grey: 3"));
}

TEST_F(Shapes, HaveTheirMarksInTheMiddleOnLogarithmicAxes) {
  open(folder.write("powers.csv", "x,y,z\n10.5,3.5,0.5\n0.105,1.5,0.6\n105.5,2.5,9.5\n99.5,7.5,9.6\n"));
  start("kmeans", {{"k", 2}, {"columns", std::vector<std::string>{"z"}}});
  settle();
  pick("Horizontal column", "x");
  tickInPlotMenu("Logarithmic X");
  const auto& centers = scatter().picture().centers;
  ASSERT_EQ(centers.size(), 2);
  EXPECT_NEAR(std::min(centers[0].x(), centers[1].x()), 1.05, 1e-3);
}

TEST_F(Shapes, FollowTheSliderAndAreSelectedByAClick) {
  findShapes();
  auto& slider = find<QSlider>(*window.stepPage());
  for (int step = 0; step < 8; ++step) QTest::keyClick(&slider, Qt::Key_Right);
  settle();
  EXPECT_EQ(box("min-cluster-size").text(), "36");
  EXPECT_EQ(figure("Clusters"), "3");
  clickAt(*grid().viewport(), cellPixel(2));
  EXPECT_THAT(visibleText(window), mentions("55 of 317 selected"));

  QTest::keyClick(&slider, Qt::Key_End);
  settle();
  EXPECT_THAT(visibleText(window), mentions("every row is noise"));
  tickInPlotMenu("Show All Values");
  EXPECT_THAT(legendOf(scatter()), mentions("No cluster (316 of 317 drawn)"));
}

TEST_F(Shapes, KeepTheirNamesWhenTheirNumbersChange) {
  findShapes();
  name(2, "left");
  name(3, "right");
  name(1, "middle");
  EXPECT_THAT(legendOf(scatter()), mentions("2 left ("));
  enter("min-cluster-size", "40");
  EXPECT_THAT(clusterNames(), testing::ElementsAre("0", "1 middle", "2 left"));
  enter("min-cluster-size", "300");
  enter("min-cluster-size", "20");
  EXPECT_THAT(clusterNames(), testing::ElementsAre("0", "1 middle", "2 left", "3 right"));

  selectWhere("shape != 'ring'");
  press("Only the selected rows");
  EXPECT_THAT(clusterNames(), testing::ElementsAre("0 middle", "1 left", "2 right"));
  exportTo("named.csv");
  EXPECT_THAT(folder.read("named.csv"), mentions(",2,\"right\"\n"));
}

TEST_F(Shapes, GetOneTreeWhileTheLeastSizeChangesDuringItsBuild) {
  generate({{"kind", "blobs"}, {"rows", 600'000}, {"dimensions", 3}, {"extent", 60}});
  int builds = 0;
  QObject::connect(&workspace.jobs().engine(), &gui::EngineLink::progressed, &window,
                   [&, last = 1.0](const model::Progress& progress) mutable {
                     if (progress.stage == "Finding neighbours" || progress.stage == "Linking the rows")
                       builds += progress.fraction < std::exchange(last, progress.fraction) ? 1 : 0;
                   });
  const gui::NodeId step = start("hdbscan", {{"min-cluster-size", 1000}});
  waitUntil([&] { return builds > 0 || workspace.jobs().isIdle(); });
  enter("min-cluster-size", "400000");
  EXPECT_LE(builds, 1);
  EXPECT_EQ(reportOf(step)["clusters"], 0);
}

TEST_F(Shapes, AreLassoedOnTheirMap) {
  open(folder.write("shapes.csv", shapesTable()));
  addStepNamed("t-SNE");
  EXPECT_EQ(scatter().picture().x.title, "UMAP1");
  EXPECT_THAT(legendOf(scatter()), mentions("Distances between islands mean little"));
  EXPECT_EQ(figure("Rows left out"), "1 (0.3 %)");

  QPolygonF island;
  for (const auto& marker : std::span(scatter().picture().markers).subspan(200, 60))
    island << scatter().toPixel({marker.x, marker.y});
  const QRectF around = island.boundingRect().adjusted(-2, -2, 2, 2);
  press("Lasso");
  dragThrough(scatter(), {around.topLeft(), around.topRight(), around.bottomRight(), around.bottomLeft()});
  settle();
  EXPECT_THAT(visibleText(window), mentions("60 of 317 selected"));
  showDetails("Compare");
  EXPECT_EQ(cellsOfRow(0).front(), "shape");
}

TEST_F(Shapes, HaveAMapThatIsDrawnAsItSettlesAndKeptWhereItIsStopped) {
  generate({{"kind", "blobs"}, {"rows", 200'000}, {"dimensions", 3}});
  const gui::NodeId step = start("umap", {{"iterations", 10'000}});
  std::set<double> widths;
  waitUntil([&] {
    if (scatter().picture().x.title == "UMAP1") widths.insert(scatter().xAxis->range().size());
    return widths.size() >= 3;
  });
  press("Stop and keep");
  const int stoppedAt = workspace.document().at(step).parameters["stop-at"];
  EXPECT_EQ(figure("Iterations"), std::format("{} of 10000", stoppedAt));
  EXPECT_LT(stoppedAt, 10'000);
  EXPECT_TRUE(find<QAbstractButton>(window, "export").isEnabled());

  enter("iterations", "2");
  EXPECT_EQ(figure("Iterations"), "2 of 2");
}

}  // namespace
}  // namespace warplens::test
