// A link that is slow, cut or silent.
#include <QThread>

#include "app/gui/batch/batch_run.hpp"
#include "tests/gui/remote_test.hpp"

namespace warplens::test {
namespace {

class RemoteFaults : public RemoteTest {
 protected:
  RemoteFaults() { connectTo("gpu"); }

  void openBlobs(Index rows) { generate({{"kind", "blobs"}, {"rows", rows}}); }

  void exportTable(const std::filesystem::path& path,
                   gui::Destination destination = gui::Destination::engine) {
    write(workspace, outputOf(workspace, {workspace.current(), model::Port::table}), path, destination);
  }

  void moveMouse(QTest::MouseAction action, const QWidget& within, QPoint pixel) {
    QTest::mouseEvent(action, window.windowHandle(),
                      action == QTest::MouseMove ? Qt::NoButton : Qt::LeftButton, {},
                      within.mapTo(&window, pixel));
  }

  /// NVIDIA's driver makes a folder there, which does not count.
  [[nodiscard]] std::ptrdiff_t filesAtHome() const {
    return std::ranges::count_if(std::filesystem::directory_iterator(server.home()),
                                 [](const auto& entry) { return !entry.is_directory(); });
  }
};

TEST_F(RemoteFaults, ACutDuringALoadLosesNothing) {
  io::writeFile(Executor(Device::cpu), server.home() / "long.csv",
                Table{{{"x", hostArray(Doubles(3'000'000, 1.5))}}});
  const int pid = engine().processId();
  window.opener().open("long.csv");
  waitUntil([this] { return workspace.jobs().jobOf(workspace.document().allData().back()) != nullptr; });
  kill(pid, SIGSTOP);
  cutLink();
  kill(pid, SIGCONT);
  EXPECT_THAT(visibleText(window), mentions("Cannot connect to gpu", "Your work is kept"));
  EXPECT_TRUE(QTest::qWaitFor([pid] { return !isRunning(pid); }, 5000));
  reconnect();
  EXPECT_THAT(visibleText(window), mentions("3,000,000 rows"));
}

TEST_F(RemoteFaults, ACutDuringADragLosesNothing) {
  open("points.csv");
  addKMeans("2");
  press("Box");
  const model::Json results = reports();
  const auto at = [&](double both) { return scatter().toPixel({both, both}).toPoint(); };
  moveMouse(QTest::MousePress, scatter(), at(0.9));
  moveMouse(QTest::MouseMove, scatter(), at(1.7));
  cutLink();
  moveMouse(QTest::MouseMove, scatter(), at(3));
  moveMouse(QTest::MouseRelease, scatter(), at(3));
  saveAs("offline.warplens");
  EXPECT_THAT(folder.read("offline.warplens"), mentions("kmeans", "selection"));

  reconnect();
  EXPECT_THAT(visibleText(window), mentions("3 of 6 selected"));
  EXPECT_EQ(std::ranges::count_if(scatter().picture().markers, &Marker::selected), 3);
  EXPECT_EQ(reports(), results);
  undo();
  EXPECT_EQ(workspace.document().at(workspace.current()).selection, "");
}

TEST_F(RemoteFaults, ACutDuringAnExportLeavesNoPartAndItIsWrittenAfterwards) {
  openBlobs(4'000'000);
  server.write("out.csv", "earlier");
  exportTable(server.home() / "out.csv");
  waitUntil([this] { return filesAtHome() == 3; });
  const int pid = engine().processId();
  kill(pid, SIGSTOP);
  cutLink();
  kill(pid, SIGCONT);
  waitUntil([pid] { return !isRunning(pid); });
  EXPECT_EQ(filesAtHome(), 2);
  EXPECT_TRUE(server.read("out.csv") == "earlier");
  reconnect();
  EXPECT_EQ(std::ranges::count(server.read("out.csv"), '\n'), 4'000'001);
}

TEST_F(RemoteFaults, ACutDuringAFetchLeavesNoPartOnEitherMachine) {
  openBlobs(1'000'000);
  server.shapeLink(0, 20);
  exportTable(folder / "out.csv", gui::Destination::thisComputer);
  awaitStage("Fetching");
  cutLink();
  waitUntil([this] { return !server.hasTemporaryFiles() && folder.fileCount() == 0; });
  server.shapeLink(0, 10'000);
  reconnect();
  EXPECT_EQ(std::ranges::count(folder.read("out.csv"), '\n'), 1'000'001);
}

TEST_F(RemoteFaults, AnExportOverItsOwnInputIsNeverRepeated) {
  open("points.csv");
  const std::string before = server.read("points.csv");
  const int pid = engine().processId();
  kill(pid, SIGSTOP);
  exportTable(server.home() / "points.csv", gui::Destination::input);
  cutLink();
  kill(pid, SIGKILL);
  reconnect();
  EXPECT_THAT(visibleText(window), mentions("may or may not have been replaced"));
  EXPECT_EQ(server.read("points.csv"), before);
}

TEST_F(RemoteFaults, AnExportThatWaitsIsNotWrittenOnAnotherMachine) {
  open("points.csv");
  cutLink();
  exportTable(folder / "out.csv");
  answerNextQuestion("&Yes");
  press("Use This Computer");
  EXPECT_EQ(folder.fileCount(), 0);
  EXPECT_FALSE(workspace.exporter().isSaving());
}

TEST_F(RemoteFaults, ASilentLinkIsNoticedAtBothEndsWithinTenSeconds) {
  open("points.csv");
  const int pid = engine().processId();
  server.silenceLink();
  EXPECT_TRUE(QTest::qWaitFor(
      [&] {
        return !isRunning(pid) && visibleText(window).find("The link to gpu was lost") != std::string::npos;
      },
      10'000));
  server.mendLink();
  settle();
  if (engine().link().phase == Phase::offline) reconnect();
  selectWhere("x > 5");
  EXPECT_THAT(visibleText(window), mentions("3 of 6 selected"));
}

TEST_F(RemoteFaults, ASlowLinkGetsCoarsePicturesDuringADragAndTheExactOneAfterIt) {
  server.shapeLink(20, 8);
  openBlobs(1'000'000);
  const auto width = [this] { return scatter().picture().density.grid.viewport.width; };
  const QPoint middle = scatter().rect().center();
  moveMouse(QTest::MousePress, scatter(), middle);
  int least = INT_MAX;
  for (int step = 1; step <= 40; ++step) {
    moveMouse(QTest::MouseMove, scatter(), middle + QPoint(step, 0));
    QTest::qWait(30);
    least = std::min(least, width());
  }
  EXPECT_LT(least, scatter().cellsInArea().width() * 2 / 3);
  waitUntil([&] { return width() == scatter().cellsInArea().width(); });  // The button is still down.
  moveMouse(QTest::MouseRelease, scatter(), middle + QPoint(40, 0));
  settle();
  EXPECT_EQ(width(), scatter().cellsInArea().width());
}

TEST_F(RemoteFaults, ASliceIsExactOnceItHasBeenSteppedThrough) {
  generate({{"kind", "porous"}, {"shape", {160, 160, 20}}});
  const auto stepBy = [this](int notches) {
    const Index before = engine().traffic().receivedBytes;
    for (int step = 0; step < 8; ++step) {
      turnWheel(slice("XY"), slice("XY").rect().center(), notches);
      waitUntil([this] { return !workspace.jobs().isBusy(); });
    }
    const Index bytes = engine().traffic().receivedBytes - before;
    settle();
    return bytes;
  };
  const QImage exact = slice("XY").grab().toImage();
  const Index oneSlice = Index{160} * 160 * 3;
  server.shapeLink(0, 8);
  stepBy(1);
  EXPECT_LT(stepBy(-1), 4 * oneSlice);
  EXPECT_TRUE(slice("XY").grab().toImage() == exact);
}

TEST_F(RemoteFaults, AThresholdsSlicesComeInTheSameRoundTripAsItsResult) {
  openVolume({{7, 1, 2}, hostArray(Doubles{9, 0, 5, 0, 9, 9, 0, 0, 0, 0, 0, 0, 0, 3})});
  setThresholds("1", "8");
  auto& plot = find<widgets::ThresholdPlot>(window);
  const auto at = [&](double value) {
    return QPoint(qRound(plot.xAxis->coordToPixel(value)), plot.axisRect()->bottom() - 3);
  };
  constexpr int roundTrip = 800;
  server.shapeLink(roundTrip, 100);
  moveMouse(QTest::MousePress, plot, at(8));
  moveMouse(QTest::MouseMove, plot, at(6));
  waitUntil([this] { return !workspace.jobs().isBusy(); });
  const auto isForeground = [this] { return colorOf("XZ", 2, 0).red() > colorOf("XZ", 2, 0).blue() + 60; };
  EXPECT_FALSE(isForeground());
  moveMouse(QTest::MouseMove, plot, at(4));
  EXPECT_TRUE(QTest::qWaitFor(isForeground, 2 * roundTrip - 50));
  moveMouse(QTest::MouseRelease, plot, at(4));
}

/// The parameter tells whether the batch is cancelled while the link is down.
class RemoteBatch : public RemoteFaults, public testing::WithParamInterface<bool> {};
INSTANTIATE_TEST_SUITE_P(, RemoteBatch, testing::Bool());

TEST_P(RemoteBatch, WaitsForTheLinkAndLosesNoFile) {
  open("points.csv");
  server.write("more.csv", server.read("points.csv"));
  gui::BatchRun run({workspace.document(),
                     workspace.current(),
                     {"points.csv", "more.csv"},
                     true,
                     server.home() / "results"},
                    workspace.jobs());
  std::optional<model::BatchTables> tables;
  QObject::connect(&run, &gui::BatchRun::finished,
                   [&](const model::BatchTables& written) { tables = written; });
  const auto cutting = QObject::connect(&run, &gui::BatchRun::progressed, [&] {
    if (run.files().size() != 1) return;
    server.cutLink();
    QThread::msleep(100);
  });
  waitUntil([&] { return run.isPaused(); });
  QObject::disconnect(cutting);
  if (GetParam()) {
    run.cancel();
    waitUntil([&] { return run.isPaused(); });
  }
  awaitPhase(Phase::offline);
  reconnect();
  run.resume();
  waitUntil([&] { return tables.has_value(); });
  EXPECT_EQ(tables.value_or(model::BatchTables()).tables.at(1).rows, GetParam() ? 6 : 12);
  EXPECT_FALSE(exists(server.home() / "results/.parts"));
}

}  // namespace
}  // namespace warplens::test
