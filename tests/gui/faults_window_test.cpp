// Faults of the engine and of its GPU.
#include <QProcess>

#include "app/gui/jobs/saved_settings.hpp"
#include "app/model/wire/codec.hpp"
#include "tests/gui/project_test.hpp"

namespace warplens::test {
namespace {

using testing::Not;

class Faults : public ProjectTest {
 protected:
  void TearDown() override {
    qunsetenv("WARPLENS_ENGINE");
    ProjectTest::TearDown();
  }

  [[nodiscard]] pid_t enginePid() { return workspace.jobs().engine().processId(); }

  void endEngineBy(int signal) {
    const pid_t before = enginePid();
    ASSERT_TRUE(signalEngine(workspace.jobs(), signal));
    waitUntil([&] { return enginePid() != before; });
  }

  /// From now on each engine is this script, in which `real` is the program.
  void replaceEngine(const std::string& script) {
    const auto path =
        folder.writeScript("engine", "real=$(dirname '" WARPLENS_PROGRAM "')/warplens-engine\n" + script);
    qputenv("WARPLENS_ENGINE", path.c_str());
    endEngineBy(SIGKILL);
  }

  /// From now on SIGUSR1 ends an engine as a fault of its GPU would.
  void letEnginesFail(int status, const std::string& reason) {
    replaceEngine(std::format(
        R"(fail() {{ kill -KILL $!; wait; echo "{}{}" >&3; exit {}; }}; trap fail USR1; exec 3>&2 2>/dev/null; "$real" "$@" <&0 & wait $! || fail)",
        model::lastWordsPrefix, reason, status));
    settle();
  }

  /// Opens data whose k-means would take hours, and waits until that runs.
  void startEndlessWork() {
    workspace.open({.name = "Endless", .parameters = {{"kind", "uniform"}, {"rows", 200'000}}},
                   gui::FirstStep{"kmeans", {{"k", 40}, {"restarts", 10'000}, {"tolerance", 0}}});
    waitUntil([this] {
      return workspace.document().has(workspace.current()) &&
             workspace.document().at(workspace.current()).name == "Endless" &&
             scatter().picture().centers.size() == 40;
    });
  }

  void awaitEndlessWork() {
    waitUntil([this] {
      return std::ranges::any_of(workspace.jobs().active(),
                                 [](const auto& job) { return job->title == "K-means"; });
    });
  }

  std::string backend() { return ask(model::StatusQuery{}).backend; }
};

TEST_F(Faults, TooLittleMemoryIsAMessageAndLosesNothing) {
  openPoints();
  addKMeans("2");
  const model::Document before = workspace.document();
  generate({{"kind", "normal"}, {"rows", 1'000'000'000'000}});
  EXPECT_THAT(visibleText(window), mentions("Cannot open Generated: there is not enough memory for 4 TB"));
  EXPECT_EQ(workspace.document(), before);
  EXPECT_EQ(figure("Clusters"), "2");
}

TEST_F(Faults, AnEngineKilledInTheMiddleOfABrushLosesNothing) {
  open(copySampleProject(folder));
  const model::Json ofProject = reports();
  openPoints();
  addKMeans("2");
  press("Box");
  turnWheel(scatter(), scatter().rect().center(), -1);
  settle();
  const Interval zoomed = widgets::Plot::rangeOf(scatter().yAxis);
  const model::Json results = reports();
  const auto at = [&](double both) {
    return scatter().mapTo(&window, scatter().toPixel({both, both}).toPoint());
  };

  QTest::mousePress(window.windowHandle(), Qt::LeftButton, {}, at(0.9));
  QTest::mouseMove(window.windowHandle(), at(1.7));
  const QPoint end = at(3);
  signalEngine(workspace.jobs(), SIGKILL);
  QTest::mouseMove(window.windowHandle(), at(2.4));
  QTest::mouseMove(window.windowHandle(), end);
  QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, {}, end);
  settle();

  EXPECT_THAT(visibleText(window),
              mentions("The engine stopped, because it was killed", "Your work is kept", "3 of 6 selected"));
  EXPECT_EQ(std::ranges::count_if(scatter().picture().markers, &Marker::selected), 3);
  EXPECT_EQ(widgets::Plot::rangeOf(scatter().yAxis), zoomed);
  EXPECT_EQ(reports(), results);
  for (int edits = 0; edits < 4; ++edits) undo();
  EXPECT_EQ(reports(), ofProject);
}

TEST_F(Faults, AnEngineKilledInTheMiddleOfAThresholdsDragLosesNothing) {
  openVolume({{7, 1, 2}, hostArray(Doubles{9, 0, 5, 0, 9, 9, 0, 0, 0, 0, 0, 0, 0, 3})});
  setThresholds("1", "8");
  auto& plot = find<widgets::ThresholdPlot>(window);
  const auto at = [&](double value) {
    return plot.mapTo(&window,
                      QPoint(qRound(plot.xAxis->coordToPixel(value)), plot.axisRect()->bottom() - 3));
  };
  QTest::mousePress(window.windowHandle(), Qt::LeftButton, {}, at(8));
  QTest::mouseMove(window.windowHandle(), at(6));
  endEngineBy(SIGKILL);
  QTest::mouseMove(window.windowHandle(), at(4));
  QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, {}, at(4));
  settle();
  EXPECT_EQ(figure("Foreground"), "4 (28.6 %)");
  EXPECT_GT(colorOf("XZ", 2, 0).red(), colorOf("XZ", 2, 0).blue() + 60);
  undo();
  EXPECT_EQ(figure("Foreground"), "3 (21.4 %)");
}

TEST_F(Faults, AFileThatHasChangedOrMovedSinceTheLastEngineIsToldOf) {
  openPoints();
  folder.write("points.csv", folder.read("points.csv") + "5,5,a\n");
  endEngineBy(SIGKILL);
  settle();
  EXPECT_THAT(visibleText(window), mentions("points.csv has changed", "7 rows"));

  std::filesystem::rename(folder / "points.csv", folder / "moved.csv");
  endEngineBy(SIGKILL);
  settle();
  EXPECT_THAT(visibleText(window), mentions("points.csv is no longer at"));
  answerNextFileDialog(folder / "moved.csv");
  press("Locate…");
  EXPECT_THAT(visibleText(window), testing::AllOf(mentions("7 rows"), Not(mentions("Not updated"))));
}

TEST_F(Faults, AnExportIsWrittenByTheNextEngine) {
  openPoints();
  const EnginePause pause(workspace.jobs());
  write(workspace, outputOf(workspace, {workspace.current(), model::Port::table}), folder / "copy.csv");
  endEngineBy(SIGKILL);
  settle();
  EXPECT_THAT(folder.read("copy.csv"), testing::EndsWith("\n8.5,8,\"b\"\n"));
}

TEST_F(Faults, AStepThatEndsTwoEnginesIsNotGivenToAThird) {
  startEndlessWork();
  endEngineBy(SIGKILL);
  awaitEndlessWork();
  endEngineBy(SIGKILL);
  settle();
  EXPECT_THAT(visibleText(*window.stepPage()), mentions("made the engine stop twice"));
  enter("restarts", "1");
  EXPECT_TRUE(find<QAbstractButton>(window, "export").isEnabled());
}

TEST_F(Faults, ALostGpuIsTriedAgainAndThenTheCpuCarriesOn) {
  letEnginesFail(model::gpuLostStatus, "the GPU failed: injected");
  startEndlessWork();
  endEngineBy(SIGUSR1);
  awaitEndlessWork();
  EXPECT_THAT(visibleText(window),
              mentions("because the GPU failed: injected. WarpLens has started another"));
  EXPECT_THAT(backend(), Not(mentions("injected")));
  endEngineBy(SIGUSR1);
  awaitEndlessWork();
  EXPECT_THAT(visibleText(window), mentions("WarpLens carries on with the CPU"));
  EXPECT_THAT(backend(), mentions("CPU", "(the GPU failed: injected)"));
}

TEST_F(Faults, DataTooLargeForTheGpuGivesItUpOnlyUntilItIsClosed) {
  letEnginesFail(model::tooLargeForGpuStatus, "it is too large");
  openPoints();
  const std::string usual = backend();
  startEndlessWork();
  endEngineBy(SIGUSR1);
  EXPECT_THAT(backend(), mentions("CPU", "(it is too large)"));
  window.closeCurrent();
  settle();
  EXPECT_EQ(backend(), usual);
  EXPECT_EQ(scatter().picture().markers.size(), 6);
}

TEST_F(Faults, ACutOffOrOversizedMessageIsAnErrorAndTheWorkCanStillBeSaved) {
  const bool isRemote = remoteOfTests().isUsed();
  openPoints();
  addKMeans("2");
  for (const auto& [bytes, cause] :
       {std::pair{R"(\x09\0\0\0\0\0\0\0abc)", "cut off"}, {R"(\xff\xff\xff\xff\xff\xff\xff\x7f)", "limit"}}) {
    replaceEngine(std::format("{}; printf '{}'", greetIfLinked, bytes));
    waitUntil([this] {
      return enginePid() == 0 && workspace.jobs().engine().link().phase != gui::LinkState::Phase::connecting;
    });
    EXPECT_THAT(visibleText(window), mentions(cause, isRemote ? "Not connected" : "It keeps stopping"));
    saveAs(std::format("{}.warplens", cause));
    EXPECT_THAT(folder.read(std::format("{}.warplens", cause)), mentions("kmeans"));

    qunsetenv("WARPLENS_ENGINE");
    if (isRemote) press("Connect");
    enter("k", "3");
    EXPECT_EQ(figure("Clusters"), "3");
  }
}

TEST_F(Faults, AnEngineThatFloodsTheWindowIsEnded) {
  std::string flood;
  const std::string message = model::encode(model::Progress{.of = model::QueryId{}});
  const std::uint64_t size = message.size();
  for (int left = 70'000; left > 0; --left)
    flood.append(reinterpret_cast<const char*>(&size), sizeof size).append(message);
  qputenv(
      "WARPLENS_ENGINE",
      folder.writeScript("engine", std::format("cat '{}'; exec cat", folder.write("flood", flood).native()))
          .c_str());
  std::promise<std::string> reason;
  std::vector<std::shared_ptr<model::Event>> held;
  const gui::EngineProcess process(
      {}, {.started = [] {},
           .received = [&](const std::shared_ptr<model::Event>& event, Index) { held.push_back(event); },
           .ended = [&](const gui::EngineProcess::End& end) { reason.set_value(end.reason); }});
  EXPECT_THAT(reason.get_future().get(), mentions("far more than it was asked for"));
}

TEST_F(Faults, AResultOfAnotherKindIsAFailureAndNoneCanNameAFile) {
  openPoints();
  addKMeans("2");
  const model::NodeId step = workspace.activeStep(workspace.current()).value_or(model::NodeId{});
  const model::Document before = workspace.document();
  model::ResultInfo result = *workspace.state(step).result;
  const auto deliver = [&] {
    gui::EngineLink& engine = workspace.jobs().engine();
    const model::NodeState state{model::Status::ready, std::make_shared<const model::ResultInfo>(result)};
    emit engine.updated({engine.revision(), {{step, state}}});
  };
  for (const model::Json& settled :
       {model::Json{{"centers", "/home/ada/notes"}}, model::Json{{"k", "x"}}, model::Json(3)}) {
    result.settled = settled;
    deliver();
    EXPECT_EQ(workspace.document(), before);
  }
  result.view = model::PhaseData{};
  deliver();
  EXPECT_THAT(visibleText(window), mentions("does not suit this step"));
}

TEST(Program, LeavesNoEngineBehindWhenItIsKilled) {
  QProcess program;
  program.start(WARPLENS_PROGRAM, {"--sample", "blobs"});
  ASSERT_TRUE(program.waitForStarted());
  const auto firstLineOf = [](const std::string& path) {
    std::string line;
    std::getline(std::ifstream(path), line);
    return line;
  };
  std::string children;
  waitUntil([&] {
    return !(children = firstLineOf(std::format("/proc/{0}/task/{0}/children", program.processId()))).empty();
  });
  const std::string status = std::format("/proc/{}/stat", std::stoi(children));
  waitUntil([&] { return firstLineOf(status).find("warplens-engine") != std::string::npos; });
  program.kill();
  program.waitForFinished();
  // An orphan that has ended is listed as a zombie until it is reaped.
  EXPECT_TRUE(QTest::qWaitFor(
      [&] { return firstLineOf(status).empty() || firstLineOf(status).find(") Z ") != std::string::npos; },
      10'000));
}

TEST_F(Faults, ABudgetIsCheckedAndRemembered) {
  onNextDialog([](QWidget& dialog) {
    auto& memory = find<QLineEdit>(dialog, "GPU memory");
    type(memory, "lots");
    QTest::keyClick(&memory, Qt::Key_Return);
    EXPECT_THAT(visibleText(dialog), mentions("at least 1 MB"));
    type(memory, "2 GB");
    QTest::keyClick(&memory, Qt::Key_Return);
  });
  pressKeys("Ctrl+,");
  EXPECT_EQ(gui::savedBackendSettings(remoteOfTests().host), (model::Json{{"gpu-memory", "2 GB"}}));
}

}  // namespace

}  // namespace warplens::test
