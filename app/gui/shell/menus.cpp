#include "app/gui/shell/menus.hpp"

#include <QApplication>
#include <QMenuBar>

#include "app/gui/help/about_dialog.hpp"
#include "app/gui/help/manual_window.hpp"
#include "app/gui/shell/add_step_dialog.hpp"
#include "app/gui/shell/main_window.hpp"
#include "app/gui/shell/settings.hpp"
#include "app/gui/support/recent_files.hpp"
#include "app/gui/tabs/data_tab.hpp"
#include "app/model/catalogue.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::gui {
namespace {

using widgets::toQt;

QString tr(const char* text) {
  return MainWindow::tr(text);
}

/// The action is enabled while a tab is up whose source passes `test`.
void enableFor(MainWindow& window, QAction* action, const std::function<bool(NodeId)>& test = {}) {
  QObject::connect(&window, &MainWindow::currentChanged, action, [&window, action, test] {
    action->setEnabled(window.currentTab() != nullptr && (!test || test(window.currentTab()->source())));
  });
}

void addRecentMenu(MainWindow& window, const EngineLink& engine, QMenu& file) {
  QMenu* recent = file.addMenu(tr("Open &Recent"));
  QObject::connect(&file, &QMenu::aboutToShow, recent, [&window, &engine, recent] {
    recent->clear();
    for (const QString& path : recentFiles(engine.host()).entries()) {
      recent->addAction(widgets::withoutMnemonics(path), &window,
                        [&window, path] { window.opener().open(path); });
    }
    recent->setEnabled(!recent->isEmpty());
  });
}

void addProjectActions(MainWindow& window, Workspace& workspace, QMenu& menu) {
  const ProjectKeeper* keeper = &window.keeper();
  menu.addAction(tr("&New Project"), QKeySequence::New, keeper, &ProjectKeeper::startAnew);
  menu.addAction(tr("&Save Project"), QKeySequence::Save, keeper, &ProjectKeeper::save);
  menu.addAction(tr("Save Project &As…"), tr("Ctrl+Shift+S"), keeper, &ProjectKeeper::saveAs);
  QAction* locate = menu.addAction(tr("&Locate Missing Data…"), &window.finder(), &SourceFinder::locate);
  QObject::connect(&menu, &QMenu::aboutToShow, locate,
                   [locate, &workspace] { locate->setVisible(!workspace.loader().failedData().empty()); });
}

void addServerActions(MainWindow& window, const EngineLink& engine, QMenu& menu) {
  const ConnectionBar* bar = &window.connectionBar();
  menu.addAction(widgets::icon("server"), tr("Connect…"), bar, &ConnectionBar::askForServer);
  QAction* leave = menu.addAction(tr("&Disconnect"), bar, &ConnectionBar::useThisComputer);
  QObject::connect(&menu, &QMenu::aboutToShow, leave,
                   [leave, &engine] { leave->setEnabled(engine.remote().isElsewhere()); });
}

void addFileMenu(MainWindow& window, Workspace& workspace) {
  QMenu& menu = *window.menuBar()->addMenu(tr("&File"));
  const Opener* opener = &window.opener();
  menu.addAction(widgets::icon("open"), tr("&Open…"), QKeySequence::Open, opener, &Opener::askForFiles);
  menu.addAction(tr("Open &Folder…"), tr("Ctrl+Shift+O"), opener, &Opener::askForFolder);
  menu.addAction(tr("Open with O&ptions…"), tr("Ctrl+I"), opener, &Opener::askForFileAndOptions);
  addRecentMenu(window, workspace.jobs().engine(), menu);
  enableFor(window,
            menu.addAction(tr("Open A&gain with Options…"), &window,
                           [&window] { window.opener().reopen(window.currentTab()->source()); }),
            [&workspace](NodeId id) { return !workspace.document().at(id).path.empty(); });
  menu.addAction(tr("Sa&mples"), &window, &MainWindow::showWelcome);
  menu.addSeparator();
  addServerActions(window, workspace.jobs().engine(), menu);
  menu.addSeparator();
  addProjectActions(window, workspace, menu);
  menu.addSeparator();
  enableFor(window, menu.addAction(widgets::icon("export"), tr("&Export Result…"), tr("Ctrl+E"), &window,
                                   &MainWindow::exportResult));
  enableFor(window,
            menu.addAction(tr("Export &Table…"), tr("Ctrl+Shift+E"), &window,
                           [&] {
                             window.exportOutput(
                                 outputOf(workspace, {window.currentTab()->source(), model::Port::table}));
                           }),
            [&workspace](NodeId id) { return workspace.table(id) != nullptr; });
  enableFor(window, menu.addAction(widgets::icon("camera"), tr("Save &View as Figure…"), tr("Ctrl+P"),
                                   &window, &MainWindow::saveViewFigure));
  menu.addAction(tr("Save Screenshot of &Window…"), tr("Ctrl+Shift+P"), &window,
                 &MainWindow::saveWindowPicture);
  enableFor(window, menu.addAction(tr("Save Report…"), tr("Ctrl+R"), &window, &MainWindow::saveReport));
  enableFor(window,
            menu.addAction(tr("Appl&y Steps to Many Files…"), &window, &MainWindow::applyToManyFiles));
  menu.addSeparator();
  enableFor(window, menu.addAction(tr("&Close"), tr("Ctrl+W"), &window, &MainWindow::closeCurrent));
  menu.addAction(tr("&Quit"), tr("Ctrl+Q"), &window, &QWidget::close);
}

void addHistoryActions(Workspace& workspace, QMenu& menu) {
  // These actions must not run during a drag, whose next move would start from a state that is gone.
  const auto between = [&workspace](void (Session::*act)()) {
    return [&workspace, act] {
      if (QApplication::mouseButtons() == Qt::NoButton) (workspace.session().*act)();
    };
  };
  QAction* undo = menu.addAction(tr("&Undo"), QKeySequence::Undo, &workspace, between(&Session::undo));
  QAction* redo = menu.addAction(tr("&Redo"), &workspace, between(&Session::redo));
  redo->setShortcuts({tr("Ctrl+Shift+Z"), tr("Ctrl+Y")});
  const auto label = [](QAction* action, const QString& verb, const model::History::Entry* entry) {
    action->setText(entry != nullptr ? verb + ' ' + widgets::withoutMnemonics(toQt(entry->title)) : verb);
    action->setEnabled(entry != nullptr);
  };
  QObject::connect(&menu, &QMenu::aboutToShow, &menu, [=, &workspace] {
    label(undo, tr("&Undo"), workspace.session().history().nextUndo(workspace.document()));
    label(redo, tr("&Redo"), workspace.session().history().nextRedo(workspace.document()));
  });
  // The keys must work whatever is done before the menu next opens.
  QObject::connect(&menu, &QMenu::aboutToHide, &menu, [=] {
    undo->setEnabled(true);
    redo->setEnabled(true);
  });
}

void addEditMenu(MainWindow& window, Workspace& workspace) {
  QMenu& menu = *window.menuBar()->addMenu(tr("&Edit"));
  addHistoryActions(workspace, menu);
  menu.addSeparator();
  enableFor(window,
            menu.addAction(tr("&Copy View or Rows"), QKeySequence::Copy, &window, &MainWindow::copyView));
  enableFor(window, menu.addAction(tr("Copy Step &as Command"), tr("Ctrl+Shift+C"), &window,
                                   &MainWindow::copyCommand));
  menu.addAction(tr("&Paste Cells as a Table"), QKeySequence::Paste, &window.opener(), &Opener::paste);
  menu.addAction(tr("Cancel &Work or Clear Selection"), QKeySequence::Cancel, &window, &MainWindow::escape);
  menu.addSeparator();
  menu.addAction(tr("&Settings…"), tr("Ctrl+,"), &window,
                 [&] { SettingsDialog(workspace.jobs(), &window).exec(); });
}

void addAnalyseMenu(MainWindow& window, Workspace& workspace) {
  QMenu& menu = *window.menuBar()->addMenu(tr("&Analyse"));
  enableFor(window, menu.addAction(widgets::icon("add"), tr("&Add Step…"), tr("Ctrl+K"), &window,
                                   [&] { askForStep(&window, workspace, window.currentTab()->source()); }));
  menu.addSeparator();
  for (const model::Descriptor& analysis : model::catalogue().analyses) {
    if (analysis.shortcut.empty()) continue;
    const auto choose = [&] {
      const NodeId data = window.currentTab()->source();
      if (!workspace.profile(data).suggestions.contains(analysis.id)) return;
      if (analysis.otherTableInput() != nullptr) {
        addStepAsking(&window, workspace, data, {analysis.id});
      } else {
        workspace.chooseAnalysis(data, analysis.id);
      }
    };
    QAction* action = menu.addAction(widgets::icon(analysis.icon), toQt(analysis.title),
                                     QKeySequence(toQt(analysis.shortcut)), &window, choose);
    enableFor(window, action, [&](NodeId id) { return analysis.takes(workspace.kindOf(id)); });
  }
}

void addHelpMenu(MainWindow& window, Workspace& workspace) {
  QMenu& menu = *window.menuBar()->addMenu(tr("&Help"));
  menu.addAction(tr("&Manual"), QKeySequence::HelpContents, &window,
                 [&window] { ManualWindow::open(window); });
  menu.addAction(tr("Mouse and &Keys"), &window, [&window] { ManualWindow::open(window, "shortcuts.md"); });
  menu.addAction(tr("&About WarpLens"), &window, [&] { AboutDialog(workspace.jobs(), &window).exec(); });
}

}  // namespace

void addMenus(MainWindow& window, Workspace& workspace) {
  addFileMenu(window, workspace);
  addEditMenu(window, workspace);
  addAnalyseMenu(window, workspace);
  addHelpMenu(window, workspace);
}

}  // namespace warplens::gui
