#pragma once

#include <QTabWidget>

#include "tests/gui/volume_test.hpp"
#include "tests/support/sample_projects.hpp"

namespace warplens::test {

/// The window, with the keys and the files of projects.
class ProjectTest : public VolumeTest {
 protected:
  /// Two groups of three rows.
  void openPoints() {
    open(folder.write("points.csv", "x,y,kind\n1,1.5,a\n2,1,b\n1.5,2,a\n8,9,b\n9,8.5,a\n8.5,8,b\n"));
  }

  void pressKeys(const QString& keys) {
    window.activateWindow();
    waitUntil([this] { return window.isActiveWindow(); });
    QTest::keySequence(window.focusWidget() != nullptr ? window.focusWidget() : &window, keys);
    settle();
  }

  void undo() { pressKeys("Ctrl+Z"); }
  void redo() { pressKeys("Ctrl+Shift+Z"); }

  void saveAs(std::string_view name) {
    answerNextFileDialog(folder / name);
    pressKeys("Ctrl+Shift+S");
  }

  void addKMeans(const QString& k) {
    press("K-means");
    enter("k", k);
  }

  int tabCount() { return find<QTabWidget>(window).count(); }

  void showTab(int index) {
    find<QTabWidget>(window).setCurrentIndex(index);
    settle();
  }

  /// Of every step, by id.
  model::Json reports() {
    model::Json all;
    const model::Document document = workspace.document();
    for (const gui::NodeId data : document.allData()) {
      for (const gui::NodeId step : document.stepsOf(data)) {
        const bool ready = workspace.isOpen(data) && workspace.state(step).status == gui::Status::ready;
        all[std::to_string(static_cast<int>(step))] = ready ? reportOf(step) : model::Json("not ready");
      }
    }
    return all;
  }

  /// Gives the exit status. `warplens-cli` is the one beside the program.
  int runInFolder(const std::string& command) {
    const std::string line = "cd '" + folder.path().string() +
                             "'; PATH=\"$(dirname '" WARPLENS_PROGRAM "'):$PATH\"; " + command +
                             " >/dev/null";
    // NOLINTNEXTLINE(bugprone-command-processor,concurrency-mt-unsafe): through a shell, as a user would.
    return std::system(line.c_str());
  }
};

}  // namespace warplens::test
