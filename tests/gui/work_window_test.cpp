// The window while work is under way.
#include <QProgressBar>
#include <QStatusBar>

#include "tests/gui/window_test.hpp"
#include "tests/support/errors.hpp"
#include "widgets/plots/histogram_plot.hpp"
#include "widgets/plots/scatter_plot.hpp"

namespace warplens::test {
namespace {

using widgets::HistogramPlot;
using widgets::ScatterPlot;

class BusyWindow : public WindowTest {
 protected:
  /// Starts a k-means that would take hours, and waits until its first centres are drawn.
  void startEndlessKMeans() {
    workspace.open({.name = "Endless", .parameters = {{"kind", "uniform"}, {"rows", 200'000}}},
                   gui::FirstStep{"kmeans", {{"k", 40}, {"restarts", 10'000}, {"tolerance", 0}}});
    waitUntil([this] { return window.stepPage() != nullptr && centers().size() == 40; });
  }

  std::vector<QPointF> centers() { return find<ScatterPlot>(window).picture().centers; }

  void pressCancel() {
    waitUntil([this] { return window.statusBar()->findChild<QProgressBar*>()->isVisible(); });
    press("Cancel");
  }
};

TEST_F(BusyWindow, DrawsCentresAsTheyMoveUntilCancelled) {
  startEndlessKMeans();
  waitUntil([this, first = centers()] { return centers() != first; });
  pressCancel();
  EXPECT_THAT(visibleText(*window.stepPage()), mentions("Cancelled"));
  EXPECT_FALSE(find<QAbstractButton>(window, "export").isEnabled());

  enter("restarts", "1");
  EXPECT_EQ(figure("Clusters"), "40");
  EXPECT_TRUE(find<QAbstractButton>(window, "export").isEnabled());
}

TEST_F(BusyWindow, StopsKMeansAndKeepsItsClusters) {
  startEndlessKMeans();
  press("Stop and keep");
  const std::vector<QPointF> kept = centers();
  EXPECT_TRUE(find<QAbstractButton>(window, "export").isEnabled());

  workspace.session().rerun(window.stepPage()->step());  // The step records where it stopped.
  settle();
  EXPECT_EQ(centers(), kept);
}

TEST_F(BusyWindow, NeverShowsAResultThatANewerOneHasReplaced) {
  startEndlessKMeans();
  std::vector<std::size_t> shown;
  const gui::NodeId step = window.stepPage()->step();
  QObject::connect(&workspace, &gui::Workspace::resultChanged, &window, [&] {
    shown.push_back(std::get<model::ClusterData>(workspace.state(step).result->view).sizes.size());
  });
  type(box("restarts"), "1");
  enter("k", "2");
  EXPECT_THAT(shown, testing::Each(2));
  EXPECT_EQ(centers().size(), 2);
  EXPECT_EQ(figure("Clusters"), "2");
}

TEST_F(BusyWindow, NeverDrawsAnOldColumnAndKeepsTheOldPictureMeanwhile) {
  generate({{"kind", "uniform"}, {"rows", 50'000}, {"dimensions", 3}});
  auto& plot = find<ScatterPlot>(window);
  QStringList drawn;
  QObject::connect(&plot, &QCustomPlot::afterLayout, &window, [&] { drawn << plot.xAxis->label(); });

  std::optional<EnginePause> pause(workspace.jobs());
  for (int times = 0; times < 2; ++times) {
    QTest::keyClick(&find<QWidget>(window, "Horizontal column"), Qt::Key_Down);
    QTest::qWait(20);
  }
  EXPECT_EQ(plot.picture().x.title, "x");
  pause.reset();
  settle();
  EXPECT_EQ(plot.picture().x.title, "z");
  EXPECT_FALSE(drawn.contains("y"));
}

TEST_F(BusyWindow, ExportsWhatTheFormSaysThoughItIsNotYetShown) {
  open(folder.write("t.csv", "x\n0\n1\n4\n"));
  std::optional<EnginePause> pause(workspace.jobs());
  type(box("bins"), "2");
  answerNextFileDialog(folder / "bins.csv");
  click(find<QAbstractButton>(window, "export"));
  pause.reset();
  waitUntil([this] { return visibleText(window).find("Saved bins.csv") != std::string::npos; });
  EXPECT_THAT(folder.read("bins.csv"), testing::EndsWith("\n0,2,2\n2,4,1\n"));
}

TEST_F(BusyWindow, KeepsAHistogramLiveDuringKMeans) {
  startEndlessKMeans();
  click(find<QAbstractButton>(window, "Histogram"));
  type(box("bins"), "7");
  waitUntil([this] { return find<HistogramPlot>(window, "Histogram of x").histogram().counts.size() == 7; });
  EXPECT_FALSE(workspace.jobs().active().empty());
}

TEST_F(BusyWindow, CancelsALoadWithEscapeAndOpensNothing) {
  std::optional<EnginePause> pause(workspace.jobs());
  window.opener().open(QString::fromStdString(folder.write("t.csv", "x\n1\n")));
  QTest::keyClick(&window, Qt::Key_Escape);
  pause.reset();
  settle();
  EXPECT_EQ(window.currentTab(), nullptr);
  EXPECT_THAT(visibleText(window), testing::Not(mentions("t.csv")));
}

TEST_F(BusyWindow, ClosingTheDataStopsItsWorkAndFreesIt) {
  startEndlessKMeans();
  QTest::keyClick(&window, Qt::Key_W, Qt::ControlModifier);
  settle();
  EXPECT_EQ(window.currentTab(), nullptr);
  waitUntil([this] {
    const model::EngineStatus status = ask(model::StatusQuery{});
    return status.hostInUse + status.gpuInUse == 0;
  });
}

TEST_F(BusyWindow, AsksBeforeItDropsAnExport) {
  startEndlessKMeans();
  gui::write(workspace, outputOf(workspace, {window.stepPage()->step()}), folder / "clusters.csv");
  onNextDialog([](QWidget& dialog) { click(find<QAbstractButton>(dialog, "&No")); });
  EXPECT_FALSE(window.close());

  pressCancel();
  EXPECT_THAT(visibleText(window), mentions("clusters.csv was not saved"));
  EXPECT_EQ(folder.fileCount(), 0);
  EXPECT_TRUE(window.close());
}

TEST_F(BusyWindow, ClosingTheWindowStopsAllWork) {
  startEndlessKMeans();
  workspace.open({.parameters = {{"kind", "porous"}}});
  EXPECT_TRUE(window.close());
  settle();
  EXPECT_EQ(workspace.document().allData().size(), 1);  // The volume was still to load.
}

}  // namespace
}  // namespace warplens::test
