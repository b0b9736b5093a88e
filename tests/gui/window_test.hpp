#pragma once

#include <gmock/gmock.h>

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QComboBox>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QSettings>
#include <QTabBar>
#include <QToolButton>

#include "app/gui/shell/main_window.hpp"
#include "app/gui/shell/step_page.hpp"
#include "tests/gui/engine.hpp"
#include "tests/gui/user.hpp"
#include "tests/support/scratch_folder.hpp"
#include "widgets/chrome/legend.hpp"
#include "widgets/chrome/view_panel.hpp"

namespace warplens::test {

/// The real window on a small screen. It computes on the GPU if there is one, and fails without one if
/// WARPLENS_REQUIRE_GPU is set.
class WindowTest : public testing::Test {
 protected:
  WindowTest() {
    window.resize(1366, 768);
    window.show();
    window.activateWindow();
    waitUntil([this] { return window.isActiveWindow(); });
    if (remoteOfTests().isUsed()) {
      settle();
      window.findChild<widgets::Banner*>()->dismiss();  // It tells of a server that has no GPU.
    }
    if (qEnvironmentVariableIsSet("WARPLENS_REQUIRE_GPU")) {
      const model::EngineStatus status = ask(model::StatusQuery{});
      EXPECT_TRUE(status.onGpu) << status.backend;
    }
  }

  void TearDown() override {
    EXPECT_EQ(forgetAwaitedDialogs(), 0);
    QSettings().clear();
    QDir(qEnvironmentVariable("XDG_DATA_HOME") + "/WarpLens/autosave").removeRecursively();
  }

  /// Until nothing is being computed, and drawing has asked for nothing more.
  void settle() {
    for (int round = 0; round < 3; ++round) {
      QTest::qWait(5);
      waitUntil([this] { return workspace.jobs().isIdle(); });
    }
  }

  template <class Query>
  Query::Answer ask(Query query) {
    return askEngine(workspace.jobs(), std::move(query));
  }

  model::Json reportOf(gui::NodeId step) { return ask(model::DetailsQuery{step}).report; }

  void open(const std::filesystem::path& path) {
    window.opener().open(QString::fromStdString(path));
    settle();
  }

  void generate(const model::Json& options, const std::optional<gui::FirstStep>& first = {}) {
    workspace.open({.name = "Generated", .parameters = options}, first);
    settle();
  }

  void press(const QString& button) {
    click(find<QAbstractButton>(window, button));
    settle();
  }

  /// Takes the first that a search in Add step finds. `afterwards` may await another dialog.
  void addStepNamed(const QString& words, const std::function<void()>& afterwards = [] {}) {
    onNextDialog([&](QWidget& dialog) {
      auto& search = find<QLineEdit>(dialog, "Search");
      type(search, words);
      QTest::keyClick(&search, Qt::Key_Return);
      afterwards();
    });
    press("Add step");
  }

  static widgets::ViewPanel& panelOf(const QWidget& part) {
    auto* panel = qobject_cast<widgets::ViewPanel*>(part.parentWidget());
    return panel != nullptr ? *panel : panelOf(*part.parentWidget());
  }

  static std::string legendOf(const QWidget& plot) {
    return find<widgets::Legend>(panelOf(plot)).accessibleDescription().toStdString();
  }

  void clickAt(QWidget& widget, QPointF pixel, Qt::KeyboardModifiers modifiers = {}) {
    QTest::mouseClick(&widget, Qt::LeftButton, modifiers, pixel.toPoint());
    settle();
  }

  void showDetails(const QString& title) {
    auto& tabs = find<QTabBar>(window, "Details");
    int index = 0;
    while (index < tabs.count() && tabs.tabText(index) != title) ++index;
    ASSERT_LT(index, tabs.count()) << title.toStdString();
    clickAt(tabs, tabs.tabRect(index).center());
  }

  void pick(QComboBox& box, const QString& item) {
    box.showPopup();
    box.view()->setCurrentIndex(box.model()->index(box.findText(item), 0));
    QTest::keyClick(box.view(), Qt::Key_Return);
    settle();
    EXPECT_EQ(box.currentText(), item);
  }

  void pick(const QString& box, const QString& item) { pick(find<QComboBox>(window, box), item); }

  void chooseFromMenu(const QWidget& within, const QString& button, const QString& item) {
    QMenu& menu = *find<QToolButton>(within, button).menu();
    emit menu.aboutToShow();
    const QList<QAction*> actions = menu.actions();
    const auto found = std::ranges::find(actions, item, [](QAction* one) { return one->text().remove('&'); });
    ASSERT_NE(found, actions.end()) << item.toStdString();
    ASSERT_TRUE((*found)->isEnabled());
    (*found)->trigger();
    settle();
  }

  /// The first box of a field in the form.
  QLineEdit& box(const QString& field) { return find<QLineEdit>(find<QWidget>(*window.stepPage(), field)); }

  QPlainTextEdit& formula(const QString& field = "expression") {
    return find<QPlainTextEdit>(find<QWidget>(*window.stepPage(), field));
  }

  void enter(const QString& field, const QString& text) {
    const bool isFormula = find<QWidget>(*window.stepPage(), field).findChild<QPlainTextEdit*>() != nullptr;
    type(isFormula ? static_cast<QWidget&>(formula(field)) : box(field), text);
    settle();
  }

  std::string figure(const QString& name) {
    const auto labels = find<QWidget>(window, "headlines").findChildren<QLabel*>();
    const auto found = std::ranges::find(labels, name, &QObject::objectName);
    return found != labels.end() ? (*found)->text().toStdString() : "no such figure";
  }

  void exportTo(std::string_view name) {
    answerNextFileDialog(folder / name);
    press("export");
  }

  ScratchFolder folder;
  gui::Workspace workspace{{}, remoteOfTests()};
  gui::MainWindow window{workspace};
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
