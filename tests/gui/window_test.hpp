#pragma once

#include <gmock/gmock.h>

#include <QAbstractButton>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QSettings>

#include "app/gui/shell/main_window.hpp"
#include "app/gui/shell/step_page.hpp"
#include "tests/gui/user.hpp"
#include "tests/support/scratch_folder.hpp"

namespace warplens::test {

/// The real window on a small screen. It computes on the GPU if there is one.
class WindowTest : public testing::Test {
 protected:
  WindowTest() {
    window.resize(1366, 768);
    window.show();
    window.activateWindow();
    waitUntil([this] { return window.isActiveWindow(); });
  }

  void TearDown() override {
    QSettings().clear();
    QDir(qEnvironmentVariable("XDG_DATA_HOME") + "/WarpLens/autosave").removeRecursively();
  }

  /// Until nothing is being computed, and drawing has asked for nothing more.
  void settle() {
    for (int round = 0; round < 3; ++round) {
      QTest::qWait(5);
      waitUntil([this] { return session.jobs().isIdle(); });
    }
  }

  void open(const std::filesystem::path& path) {
    window.opener().open(QString::fromStdString(path));
    settle();
  }

  void generate(const project::Json& options, const std::optional<gui::FirstStep>& first = {}) {
    session.open({.name = "Generated", .options = options}, first);
    settle();
  }

  void press(const QString& button) {
    click(find<QAbstractButton>(window, button));
    settle();
  }

  /// The first box of a field in the form.
  QLineEdit& box(const QString& field) { return find<QLineEdit>(find<QWidget>(*window.stepPage(), field)); }

  void enter(const QString& field, const QString& text) {
    type(box(field), text);
    settle();
  }

  std::string figure(const QString& name) {
    const auto labels = find<QWidget>(window, "figures").findChildren<QLabel*>();
    const auto found = std::ranges::find(labels, name, &QWidget::accessibleName);
    return found != labels.end() ? (*found)->text().toStdString() : "no such figure";
  }

  void exportTo(std::string_view name) {
    answerNextFileDialog(folder / name);
    press("Export…");
  }

  ScratchFolder folder;
  gui::Session session{"auto"};
  gui::MainWindow window{session};
};

/// Within a few levels in each channel.
MATCHER_P(looksLike, expected, "") {
  const QColor other(expected);
  *result_listener << arg.name().toStdString() << " against " << other.name().toStdString();
  return std::max({std::abs(arg.red() - other.red()), std::abs(arg.green() - other.green()),
                   std::abs(arg.blue() - other.blue())}) <= 6;
}

inline QColor blend(const QColor& over, double opacity, const QColor& under) {
  const auto mix = [&](int top, int bottom) { return static_cast<int>(std::lerp(bottom, top, opacity)); };
  return {mix(over.red(), under.red()), mix(over.green(), under.green()), mix(over.blue(), under.blue())};
}

}  // namespace warplens::test
