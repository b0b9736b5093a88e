#include "app/gui/shell/menus.hpp"

#include <QActionGroup>
#include <QApplication>
#include <QMenuBar>

#include "app/gui/help/about_dialog.hpp"
#include "app/gui/help/manual_window.hpp"
#include "app/gui/shell/main_window.hpp"
#include "app/gui/shell/recent_files.hpp"
#include "app/gui/shell/settings.hpp"
#include "app/gui/views/data_tab.hpp"
#include "app/project/catalogue.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"
#include "widgets/table/clipboard.hpp"

namespace warplens::gui {
namespace {

using widgets::toQt;

QString tr(const char* text) {
  return MainWindow::tr(text);
}

/// The action is enabled while a tab is up whose source passes `test`.
void enableFor(MainWindow& window, QAction* action, const std::function<bool(SourceId)>& test = {}) {
  QObject::connect(&window, &MainWindow::currentChanged, action, [&window, action, test] {
    action->setEnabled(window.currentTab() != nullptr && (!test || test(window.currentTab()->source())));
  });
}

void addRecentMenu(MainWindow& window, QMenu& file) {
  QMenu* recent = file.addMenu(tr("Open &Recent"));
  QObject::connect(&file, &QMenu::aboutToShow, recent, [&window, recent] {
    recent->clear();
    for (const QString& path : recentFiles()) {
      recent->addAction(widgets::withoutMnemonics(path), &window,
                        [&window, path] { window.opener().open(path); });
    }
    recent->setEnabled(!recent->isEmpty());
  });
}

void addProjectActions(MainWindow& window, Session& session, QMenu& menu) {
  const ProjectKeeper* keeper = &window.keeper();
  menu.addAction(tr("&New Project"), QKeySequence::New, keeper, &ProjectKeeper::startAnew);
  menu.addAction(tr("&Save Project"), QKeySequence::Save, keeper, &ProjectKeeper::save);
  menu.addAction(tr("Save Project &As…"), tr("Ctrl+Shift+S"), keeper, &ProjectKeeper::saveAs);
  QAction* locate = menu.addAction(tr("&Locate Missing Data…"), &window.finder(), &SourceFinder::locate);
  QObject::connect(&menu, &QMenu::aboutToShow, locate,
                   [locate, &session] { locate->setVisible(!session.strandedSources().empty()); });
}

void addFileMenu(MainWindow& window, Session& session) {
  QMenu& menu = *window.menuBar()->addMenu(tr("&File"));
  const Opener* opener = &window.opener();
  menu.addAction(widgets::icon("open"), tr("&Open…"), QKeySequence::Open, opener, &Opener::askForFiles);
  menu.addAction(tr("Open &Folder…"), tr("Ctrl+Shift+O"), opener, &Opener::askForFolder);
  menu.addAction(tr("Open with O&ptions…"), tr("Ctrl+I"), opener, &Opener::askForFileAndOptions);
  addRecentMenu(window, menu);
  enableFor(window,
            menu.addAction(tr("Open A&gain with Options…"), &window,
                           [&window] { window.opener().reopen(window.currentTab()->source()); }),
            [&session](SourceId id) { return !session.document().at(id).path.empty(); });
  menu.addAction(tr("Sa&mples"), &window, &MainWindow::showWelcome);
  menu.addSeparator();
  addProjectActions(window, session, menu);
  menu.addSeparator();
  enableFor(window, menu.addAction(widgets::icon("export"), tr("&Export Result…"), tr("Ctrl+E"), &window,
                                   &MainWindow::exportResult));
  enableFor(window,
            menu.addAction(tr("Export &Table with Added Columns…"), tr("Ctrl+Shift+E"), &window,
                           [&] { window.exportOutput(tableOutput(session, window.currentTab()->source())); }),
            [&session](SourceId id) { return session.table(id) != nullptr; });
  enableFor(window, menu.addAction(widgets::icon("camera"), tr("Save &View as Figure…"), tr("Ctrl+P"),
                                   &window, &MainWindow::saveViewFigure));
  menu.addAction(tr("Save Picture of &Window…"), tr("Ctrl+Shift+P"), &window, &MainWindow::saveWindowPicture);
  enableFor(window, menu.addAction(tr("Save Report…"), tr("Ctrl+R"), &window, &MainWindow::saveReport));
  menu.addSeparator();
  enableFor(window, menu.addAction(tr("&Close"), tr("Ctrl+W"), &window, &MainWindow::closeCurrent));
  menu.addAction(tr("&Quit"), tr("Ctrl+Q"), &window, &QWidget::close);
}

void addHistoryActions(Session& session, QMenu& menu) {
  // Not in the middle of a drag, whose next move would start from what is gone.
  const auto between = [&session](void (Session::*act)()) {
    return [&session, act] {
      if (QApplication::mouseButtons() == Qt::NoButton) (session.*act)();
    };
  };
  QAction* undo = menu.addAction(tr("&Undo"), QKeySequence::Undo, &session, between(&Session::undo));
  QAction* redo = menu.addAction(tr("&Redo"), &session, between(&Session::redo));
  redo->setShortcuts({tr("Ctrl+Shift+Z"), tr("Ctrl+Y")});
  const auto label = [](QAction* action, const QString& verb, const project::History::Entry* entry) {
    action->setText(entry != nullptr ? verb + ' ' + widgets::withoutMnemonics(toQt(entry->title)) : verb);
    action->setEnabled(entry != nullptr);
  };
  QObject::connect(&menu, &QMenu::aboutToShow, &menu, [=, &session] {
    label(undo, tr("&Undo"), session.history().nextUndo(session.snapshot()));
    label(redo, tr("&Redo"), session.history().nextRedo(session.snapshot()));
  });
  // The keys must work whatever is done before the menu next opens.
  QObject::connect(&menu, &QMenu::aboutToHide, &menu, [=] {
    undo->setEnabled(true);
    redo->setEnabled(true);
  });
}

void addEditMenu(MainWindow& window, Session& session) {
  QMenu& menu = *window.menuBar()->addMenu(tr("&Edit"));
  addHistoryActions(session, menu);
  menu.addSeparator();
  enableFor(window,
            menu.addAction(tr("&Copy Picture or Rows"), QKeySequence::Copy, &window, &MainWindow::copyView));
  enableFor(window, menu.addAction(tr("Copy &Analysis as Command"), tr("Ctrl+Shift+C"), &window,
                                   &MainWindow::copyCommand));
  menu.addAction(tr("&Paste Cells as a Table"), QKeySequence::Paste, &window.opener(), &Opener::paste);
  menu.addAction(tr("Cancel &Work or Clear Selection"), QKeySequence::Cancel, &window, &MainWindow::escape);
  menu.addSeparator();
  QAction* guard = menu.addAction(tr("&Guard Text against Running as a Formula"));
  guard->setCheckable(true);
  guard->setChecked(widgets::guardsFormulas());
  QObject::connect(guard, &QAction::toggled, guard, widgets::setGuardsFormulas);
  menu.addAction(tr("&Settings…"), tr("Ctrl+,"), &window, [&window] { SettingsDialog(&window).exec(); });
}

void addAnalyseMenu(MainWindow& window, Session& session) {
  QMenu& menu = *window.menuBar()->addMenu(tr("&Analyse"));
  for (const project::Analysis& analysis : project::catalogue()) {
    if (analysis.pace == project::Analysis::Pace::notInWindow) continue;
    const QKeySequence shortcut(QString("Ctrl+%1").arg((menu.actions().size() + 1) % 10));
    QAction* action =
        menu.addAction(widgets::icon(analysis.id), toQt(analysis.title), shortcut, &window,
                       [&] { session.chooseAnalysis(window.currentTab()->source(), analysis.id); });
    enableFor(window, action, [&](SourceId id) { return analysis.takes(kindOf(session.source(id).data())); });
  }
}

void addViewMenu(MainWindow& window) {
  QMenu& menu = *window.menuBar()->addMenu(tr("&View"));
  auto* themes = new QActionGroup(&menu);
  const auto addTheme = [&](const QString& label, Qt::ColorScheme scheme) {
    QAction* action = themes->addAction(menu.addAction(label, &window, [scheme] { chooseScheme(scheme); }));
    action->setCheckable(true);
    action->setChecked(scheme == savedScheme());
  };
  addTheme(tr("&System Theme"), Qt::ColorScheme::Unknown);
  addTheme(tr("&Light Theme"), Qt::ColorScheme::Light);
  addTheme(tr("&Dark Theme"), Qt::ColorScheme::Dark);
}

void addHelpMenu(MainWindow& window, Session& session) {
  QMenu& menu = *window.menuBar()->addMenu(tr("&Help"));
  menu.addAction(tr("&Manual"), QKeySequence::HelpContents, &window,
                 [&window] { ManualWindow::open(window); });
  menu.addAction(tr("Mouse and &Keys"), &window, [&window] { ManualWindow::open(window, "shortcuts.md"); });
  menu.addAction(tr("&About WarpLens"), &window, [&] { AboutDialog(session.jobs(), &window).exec(); });
}

}  // namespace

void addMenus(MainWindow& window, Session& session) {
  addFileMenu(window, session);
  addEditMenu(window, session);
  addAnalyseMenu(window, session);
  addViewMenu(window);
  addHelpMenu(window, session);
}

}  // namespace warplens::gui
