// The window with shards on two hosts, which tests/packaging/with_hosts provides.
#include <QSpinBox>

#include "app/gui/jobs/saved_settings.hpp"
#include "tests/gui/project_test.hpp"
#include "tests/support/data.hpp"
#include "tests/support/shard_processes.hpp"

namespace warplens::test {
namespace {

class OnShards : public ProjectTest {
 protected:
  void SetUp() override {
    ASSERT_TRUE(qEnvironmentVariableIsSet("WARPLENS_TEST_LAUNCHER"));
    onNextDialog([](QWidget& dialog) {
      type(*find<QComboBox>(dialog, "Server").lineEdit(), "");
      type(find<QLineEdit>(dialog, "Launcher"), qEnvironmentVariable("WARPLENS_TEST_LAUNCHER"));
      find<QSpinBox>(dialog, "Shards").setValue(3);
      click(find<QAbstractButton>(dialog, "Connect"));
    });
    window.connectionBar().askForServer();
    settle();
    ASSERT_THAT(visibleText(window), mentions("3 shards"));
  }

  static int processOf(int rank) { return shardsUnder(getpid()).at(rank); }

  void moveOverPlot(QTest::MouseAction action, double both) {
    QTest::mouseEvent(action, window.windowHandle(),
                      action == QTest::MouseMove ? Qt::NoButton : Qt::LeftButton, {},
                      scatter().mapTo(&window, scatter().toPixel({both, both}).toPoint()));
  }

  void expectDragSurvives(int rank, int signal, const std::string& message) {
    openPoints();
    addKMeans("2");
    press("Box");
    const model::Json results = reports();
    const std::map<int, int> before = shardsUnder(getpid());
    moveOverPlot(QTest::MousePress, 0.9);
    moveOverPlot(QTest::MouseMove, 1.7);
    kill(processOf(rank), signal);
    moveOverPlot(QTest::MouseMove, 3);
    ASSERT_TRUE(QTest::qWaitFor(
        [&] { return visibleText(window).find("Your work is kept") != std::string::npos; }, 10'000));
    EXPECT_THAT(visibleText(window), mentions(message));
    moveOverPlot(QTest::MouseRelease, 3);
    settle();

    EXPECT_THAT(visibleText(window), mentions("3 of 6 selected", "3 shards"));
    EXPECT_EQ(reports(), results);
    for (const int pid : std::views::values(before)) waitUntil([pid] { return !isRunning(pid); });
    undo();
    EXPECT_EQ(workspace.document().at(workspace.current()).selection, "");
  }
};

TEST_F(OnShards, AShardKilledDuringADragLosesNothing) {
  expectDragSurvives(1, SIGKILL, "one of its shards was killed");
}

TEST_F(OnShards, AShardFrozenDuringADragLosesNothing) {
  expectDragSurvives(1, SIGSTOP, "shard 2 of 3 no longer answers");
}

TEST_F(OnShards, TheFirstShardMayBeKilledToo) {
  expectDragSurvives(0, SIGKILL, "one of its shards was killed");
}

TEST_F(OnShards, TheFirstShardMayFreezeToo) {
  expectDragSurvives(0, SIGSTOP, "shard 1 of 3 no longer answers");
}

TEST_F(OnShards, CancelReachesAllAndThenNoneUsesTheCpu) {
  workspace.open({.name = "Endless", .parameters = {{"kind", "uniform"}, {"rows", 200'000}}},
                 gui::FirstStep{"kmeans", {{"k", 40}, {"restarts", 10'000}, {"tolerance", 0}}});
  waitUntil([this] {
    return workspace.document().has(workspace.current()) && scatter().picture().centers.size() == 40;
  });
  const std::map<int, int> shards = shardsUnder(getpid());
  workspace.jobs().engine().cancelAll();
  settle();
  QTest::qWait(1000);
  std::map<int, double> used;
  for (const auto& [rank, pid] : shards) used[rank] = processorTimeOf(pid);
  QTest::qWait(2000);
  for (const auto& [rank, pid] : shards) EXPECT_LT(processorTimeOf(pid) - used[rank], 0.04) << rank;
  EXPECT_EQ(shardsUnder(getpid()), shards);
}

TEST_F(OnShards, ManyPastedCellsPassTheLauncher) {
  std::string cells = "id\n";
  for (const Index id : uniformIntegers<Index>(600'000, 0, Index{1} << 62, 1))
    cells += std::to_string(id) + '\n';
  workspace.open({.name = "Pasted", .cells = std::make_shared<const std::string>(cells)});
  settle();
  EXPECT_THAT(visibleText(window),
              testing::AllOf(mentions("600,000 rows"), testing::Not(mentions("stopped"))));
}

TEST_F(OnShards, TheSettingsChangeTheirNumberAndKeepTheWork) {
  openPoints();
  addKMeans("2");
  const model::Json results = reports();
  onNextDialog([](QWidget& dialog) {
    find<QSpinBox>(dialog, "Shards").setValue(2);
    click(find<QAbstractButton>(dialog, "OK"));
  });
  pressKeys("Ctrl+,");
  EXPECT_THAT(visibleText(window), mentions("2 shards"));
  EXPECT_EQ(reports(), results);
  EXPECT_EQ(gui::savedShards({}), 2);
  saveAs("work.warplens");
  EXPECT_EQ(model::readProject(folder / "work.warplens").remote, workspace.jobs().engine().remote());
}

}  // namespace
}  // namespace warplens::test
