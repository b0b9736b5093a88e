// HDBSCAN and UMAP, from their forms to what they show and export.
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
  EXPECT_THAT(legendOf(scatter()), mentions("0 (200)", "No cluster (2)"));
  EXPECT_TRUE(scatter().picture().centers.empty());

  press("K-means");
  click(find<QAbstractButton>(*window.stepPage(), "HDBSCAN"));
  settle();
  click(find<QAbstractButton>(*window.stepPage(), "K-means"));
  settle();
  EXPECT_EQ(scatter().picture().centers.size(), 3);
  EXPECT_EQ(workspace.table(workspace.current())->info().columns.size(), 5) << "each has one step";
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
  EXPECT_THAT(legendOf(scatter()), mentions("No cluster (317)"));
}

TEST_F(Shapes, KeepTheirNamesWhenTheirNumbersChange) {
  findShapes();
  name(2, "left");
  name(3, "right");
  name(1, "middle");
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
  EXPECT_TRUE(find<QAbstractButton>(window, "Export…").isEnabled());

  enter("iterations", "2");
  EXPECT_EQ(figure("Iterations"), "2 of 2");
}

}  // namespace
}  // namespace warplens::test
