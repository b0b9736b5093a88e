#pragma once

#include "tests/gui/project_test.hpp"
#include "tests/support/test_server.hpp"

namespace warplens::test {

/// The window, and a real OpenSSH server whose home folder has points.csv.
class RemoteTest : public ProjectTest {
 protected:
  using Phase = gui::LinkState::Phase;

  RemoteTest() { server.write("points.csv", "x,y,kind\n1,1.5,a\n2,1,b\n1.5,2,a\n8,9,b\n9,8.5,a\n8.5,8,b\n"); }

  void TearDown() override {
    engine().closeLink();
    ProjectTest::TearDown();
  }

  gui::EngineLink& engine() { return workspace.jobs().engine(); }

  /// `afterwards` may await the questions of ssh.
  void startConnecting(
      const QString& host, const QString& launcher = {}, const std::function<void()>& afterwards = [] {}) {
    onNextDialog([=](QWidget& dialog) {
      type(*find<QComboBox>(dialog, "Server").lineEdit(), host);
      type(find<QLineEdit>(dialog, "Launcher"), launcher);
      click(find<QAbstractButton>(dialog, "Connect"));
      afterwards();
    });
    window.connectionBar().askForServer();
  }

  void connectTo(const QString& host) {
    startConnecting(host);
    settle();
    ASSERT_EQ(engine().link().phase, Phase::connected) << engine().link().text;
    EXPECT_THAT(visibleText(window), testing::Not(mentions("not running")));
  }

  void awaitPhase(Phase phase) {
    waitUntil([&] { return engine().link().phase == phase; });
  }

  /// Waits until the window has tried once more by itself, and has given up.
  void cutLink() {
    server.cutLink();
    awaitPhase(Phase::offline);
  }

  void reconnect() {
    server.mendLink();
    press("Connect");
    ASSERT_EQ(engine().link().phase, Phase::connected) << engine().link().text;
  }

  void awaitStage(const std::string& stage) {
    waitUntil([&] {
      return std::ranges::any_of(workspace.jobs().active(), [&](const auto& job) {
        return job->stage.starts_with(stage) && job->fraction > 0;
      });
    });
  }

  /// In the dialog of the server's files, turns to this computer and takes that path.
  static void chooseOnThisComputer(const QString& button, const std::filesystem::path& path) {
    onNextDialog([=](QWidget& dialog) {
      click(find<QAbstractButton>(dialog, button));
      answerNextFileDialog(path);
    });
  }

  TestServer server;
};

}  // namespace warplens::test
