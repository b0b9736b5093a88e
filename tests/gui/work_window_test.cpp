// The window while work is under way.
#include <QProgressBar>

#include "tests/gui/gate.hpp"
#include "tests/gui/window_test.hpp"
#include "tests/support/errors.hpp"
#include "widgets/plots/histogram_plot.hpp"
#include "widgets/plots/scatter_plot.hpp"

namespace warplens::test {
namespace {

using gui::Lane;
using widgets::HistogramPlot;
using widgets::ScatterPlot;

class BusyWindow : public WindowTest {
 protected:
  /// Starts a k-means that would take hours, and waits until its first centres are drawn.
  void startEndlessKMeans() {
    session.open({.name = "Endless", .options = {{"kind", "uniform"}, {"rows", 200'000}}},
                 gui::FirstStep{"kmeans", {{"k", 40}, {"restarts", 10'000}, {"tolerance", 0}}});
    waitUntil([this] { return window.stepPage() != nullptr && centers().size() == 40; });
  }

  std::vector<QPointF> centers() { return find<ScatterPlot>(window).picture().centers; }

  void pressCancel() {
    waitUntil([this] { return window.findChild<QProgressBar*>()->isVisible(); });
    press("Cancel");
  }
};

TEST_F(BusyWindow, DrawsCentresAsTheyMoveUntilCancelled) {
  startEndlessKMeans();
  waitUntil([this, first = centers()] { return centers() != first; });
  pressCancel();
  EXPECT_THAT(visibleText(*window.stepPage()), mentions("Cancelled"));
  EXPECT_FALSE(find<QAbstractButton>(window, "Export…").isEnabled());

  enter("restarts", "1");
  EXPECT_EQ(figure("Clusters"), "40");
  EXPECT_TRUE(find<QAbstractButton>(window, "Export…").isEnabled());
}

TEST_F(BusyWindow, StopsKMeansAndKeepsItsClusters) {
  startEndlessKMeans();
  press("Stop and keep");
  const std::vector<QPointF> kept = centers();
  EXPECT_TRUE(find<QAbstractButton>(window, "Export…").isEnabled());

  session.recompute(window.stepPage()->step());  // The step records where it stopped.
  settle();
  EXPECT_EQ(centers(), kept);
}

TEST_F(BusyWindow, NeverShowsAResultThatANewerOneHasReplaced) {
  startEndlessKMeans();
  std::vector<std::size_t> shown;
  const gui::StepId step = window.stepPage()->step();
  QObject::connect(&session, &gui::Session::resultChanged, &window, [&] {
    shown.push_back(
        std::get<project::ClusterPicture>(session.state(step).result->picture).clustering.sizes.size());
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

  const BusyLane busy(session.jobs(), Lane::views);
  for (int times = 0; times < 2; ++times) {
    QTest::keyClick(&find<QWidget>(window, "Horizontal column"), Qt::Key_Down);
    QTest::qWait(20);
  }
  EXPECT_EQ(plot.picture().x.title, "x");
  busy.open();
  settle();
  EXPECT_EQ(plot.picture().x.title, "z");
  EXPECT_FALSE(drawn.contains("y"));
}

TEST_F(BusyWindow, ExportsWhatTheFormSaysThoughItIsNotYetShown) {
  open(folder.write("t.csv", "x\n0\n1\n4\n"));
  const BusyLane busy(session.jobs(), Lane::views);
  type(box("bins"), "2");
  answerNextFileDialog(folder / "bins.csv");
  click(find<QAbstractButton>(window, "Export…"));
  waitUntil([this] { return visibleText(window).find("Saved bins.csv") != std::string::npos; });
  EXPECT_THAT(folder.read("bins.csv"), testing::EndsWith("\n0,2,2\n2,4,1\n"));
}

TEST_F(BusyWindow, KeepsAHistogramLiveDuringKMeans) {
  startEndlessKMeans();
  click(find<QAbstractButton>(window, "Histogram"));
  type(box("bins"), "7");
  waitUntil([this] { return find<HistogramPlot>(window, "Histogram of x").histogram().counts.size() == 7; });
  EXPECT_FALSE(session.jobs().active().empty());
}

TEST_F(BusyWindow, CancelsALoadWithEscapeAndOpensNothing) {
  const BusyLane busy(session.jobs(), Lane::lengthy);
  window.opener().open(QString::fromStdString(folder.write("t.csv", "x\n1\n")));
  QTest::keyClick(&window, Qt::Key_Escape);
  settle();
  EXPECT_EQ(window.currentTab(), nullptr);
  EXPECT_THAT(visibleText(window), testing::Not(mentions("t.csv")));
}

TEST_F(BusyWindow, ClosingTheDataStopsItsWorkAndFreesIt) {
  startEndlessKMeans();
  const std::weak_ptr contents =
      session.source(session.document().at(window.stepPage()->step()).source).contents;
  QTest::keyClick(&window, Qt::Key_W, Qt::ControlModifier);
  settle();
  EXPECT_EQ(window.currentTab(), nullptr);
  waitUntil([&] { return contents.expired(); });
}

TEST_F(BusyWindow, AsksBeforeItDropsAnExport) {
  open(folder.write("t.csv", "x\n1\n"));
  const BusyLane busy(session.jobs(), Lane::lengthy);
  gui::write(session, gui::resultOutput(session, window.stepPage()->step()), folder / "bins.csv");
  onNextDialog([](QWidget& dialog) { click(find<QAbstractButton>(dialog, "&No")); });
  EXPECT_FALSE(window.close());

  pressCancel();
  EXPECT_THAT(visibleText(window), mentions("bins.csv was not saved"));
  EXPECT_EQ(folder.fileCount(), 1);
  EXPECT_TRUE(window.close());
}

TEST_F(BusyWindow, ClosingTheWindowStopsAllWork) {
  startEndlessKMeans();
  session.open({.options = {{"kind", "porous"}}});
  EXPECT_TRUE(window.close());
  settle();
  EXPECT_EQ(session.document().steps().size(), 3);  // None of the volume that was still to load.
}

}  // namespace
}  // namespace warplens::test
