#include "app/gui/shell/main_window.hpp"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QDockWidget>
#include <QDropEvent>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QStackedWidget>
#include <QTabBar>
#include <QTabWidget>

#include "app/gui/batch/batch_bar.hpp"
#include "app/gui/figures/save_figure.hpp"
#include "app/gui/figures/save_report.hpp"
#include "app/gui/plots/step_view.hpp"
#include "app/gui/remote/prompt_dialog.hpp"
#include "app/gui/session/gestures.hpp"
#include "app/gui/shell/analysis_panel.hpp"
#include "app/gui/shell/data_list.hpp"
#include "app/gui/shell/export_dialogs.hpp"
#include "app/gui/shell/menus.hpp"
#include "app/gui/shell/status_bar.hpp"
#include "app/gui/shell/step_page.hpp"
#include "app/gui/shell/welcome_page.hpp"
#include "app/gui/support/file_dialogs.hpp"
#include "app/gui/support/pictures.hpp"
#include "app/gui/tabs/data_tab.hpp"
#include "widgets/chrome/banner.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"
#include "widgets/chrome/view_panel.hpp"
#include "widgets/forms/expression_edit.hpp"

namespace warplens::gui {
namespace {

using widgets::toQt;

constexpr const char* geometryKey = "window/geometry";
constexpr const char* layoutKey = "window/layout";

}  // namespace

MainWindow::MainWindow(Workspace& workspace)
    : workspace_(&workspace),
      banner_(new widgets::Banner),
      opener_(new Opener(workspace, *banner_)),
      keeper_(new ProjectKeeper(workspace, *banner_)),
      finder_(new SourceFinder(workspace, *banner_)),
      connection_(new ConnectionBar(workspace)),
      batch_(new BatchBar(workspace, *banner_)),
      pages_(new QStackedWidget),
      welcome_(new WelcomePage(workspace)),
      tabs_(new QTabWidget),
      analyses_(new AnalysisPanel(workspace)),
      dataDock_(addDock(tr("Data"), Qt::LeftDockWidgetArea)),
      stepDock_(addDock(tr("Analysis"), Qt::RightDockWidgetArea)) {
  setWindowIcon(widgets::icon("warplens"));
  setAcceptDrops(true);
  setContextMenuPolicy(Qt::NoContextMenu);
  offerFilesOf(workspace.jobs(), *this);
  buildCenter();
  auto* list = new DataList(workspace);
  connect(list, &DataList::batchRequested, this, &MainWindow::applyToManyFiles);
  dataDock_->setWidget(list);
  stepDock_->setWidget(analyses_);
  dataDock_->setMinimumWidth(fontMetrics().averageCharWidth() * 22);
  stepDock_->setMinimumWidth(fontMetrics().averageCharWidth() * 44);
  auto* status = new StatusBar(workspace);
  setStatusBar(status);
  addMenus(*this, workspace);
  followSession();
  connect(analyses_, &AnalysisPanel::exportRequested, this, &MainWindow::exportOutput);
  connect(analyses_, &AnalysisPanel::figureRequested, this, &MainWindow::saveFigureOfChart);
  connect(analyses_, &AnalysisPanel::commandRequested, this, &MainWindow::copyCommand);
  connect(opener_, &Opener::projectChosen, keeper_, &ProjectKeeper::open);
  connect(keeper_, &ProjectKeeper::changed, this, &MainWindow::showTitle);
  connect(keeper_, &ProjectKeeper::commandCopied, status,
          [status] { status->tell(tr("Copied the command")); });
  connect(status, &StatusBar::advised, banner_, [this](const QString& text) { banner_->addNote(text); });
  connect(workspace_, &Workspace::told, status, &StatusBar::tell);
  connect(new Gestures(*this), &Gestures::begun, &workspace.session(), &Session::endGesture);

  const QSettings settings;
  if (!restoreGeometry(settings.value(geometryKey).toByteArray())) {
    constexpr QSize roomy{1500, 920};
    resize(roomy.boundedTo(screen()->availableSize()));
    // Only the window manager knows how much of a small screen its frame takes.
    if (size() != roomy) setWindowState(Qt::WindowMaximized);
  }
  restoreState(settings.value(layoutKey).toByteArray());
  showWelcome();
}

// The tabs signal as they are destroyed, by which time this is no longer a MainWindow.
MainWindow::~MainWindow() {
  tabs_->disconnect(this);
}

void MainWindow::followSession() {
  connect(workspace_, &Workspace::dataOpened, this, &MainWindow::addTab);
  connect(workspace_, &Workspace::dataClosing, this, &MainWindow::removeTab);
  connect(workspace_, &Workspace::activated, this, &MainWindow::showSource);
  connect(&workspace_->session(), &Session::documentChanged, this, &MainWindow::nameTabs);
  connect(workspace_, &Workspace::failed, this, [this](const Failure& failure) {
    banner_->addError(widgets::asSentence(widgets::toQt(failure.message)));
  });
  EngineLink* engine = &workspace_->jobs().engine();
  connect(engine, &EngineLink::ended, this,
          [this](const QString& message) { banner_->addError(message, {}, "engine"); });
  connect(engine, &EngineLink::linkChanged, this, [this, engine] {
    if (engine->link().phase == LinkState::Phase::offline) banner_->remove("engine");
  });
  connect(engine, &EngineLink::hostChanged, this, [this, engine] { welcome_->showMachine(engine->host()); });
  connect(&engine->prompter(), &Prompter::asked, this,
          [this](const std::shared_ptr<Prompt>& prompt) { showPrompt(prompt, this); });
}

void MainWindow::buildCenter() {
  tabs_->setDocumentMode(true);
  tabs_->setTabsClosable(true);
  tabs_->setMovable(true);
  tabs_->tabBar()->setAccessibleName(tr("Open data"));
  tabs_->tabBar()->setDrawBase(false);
  tabs_->tabBar()->setExpanding(false);
  connect(tabs_, &QTabWidget::currentChanged, this, &MainWindow::followCurrentTab);
  connect(tabs_, &QTabWidget::tabCloseRequested, this,
          [this](int index) { workspace_->close(tabAt(index)->source()); });
  connect(tabs_, &QTabWidget::tabBarDoubleClicked, this, [this](int index) {
    if (index >= 0) askToRenameData(this, *workspace_, tabAt(index)->source());
  });
  connect(welcome_, &WelcomePage::openRequested, opener_, &Opener::askForFiles);
  connect(welcome_, &WelcomePage::folderRequested, opener_, &Opener::askForFolder);
  connect(welcome_, &WelcomePage::connectRequested, connection_, &ConnectionBar::askForServer);
  connect(welcome_, &WelcomePage::fileChosen, this, [this](const QString& path) { opener_->open(path); });
  pages_->addWidget(welcome_);
  pages_->addWidget(tabs_);
  tabs_->setMinimumSize(QSize(44, 36) * fontMetrics().height());  // Splitters do not know that legends wrap.

  auto* center = new QWidget;
  auto* layout = new QVBoxLayout(center);
  layout->setContentsMargins(0, 2, 0, 0);
  layout->setSpacing(2);
  layout->addWidget(connection_);
  layout->addWidget(batch_);
  layout->addWidget(banner_);
  layout->addWidget(pages_, 1);
  setCentralWidget(center);
}

QDockWidget* MainWindow::addDock(const QString& title, Qt::DockWidgetArea area) {
  auto* dock = new QDockWidget(title);
  dock->setObjectName(title);
  dock->setFeatures(QDockWidget::NoDockWidgetFeatures);
  addDockWidget(area, dock);
  return dock;
}

DataTab* MainWindow::currentTab() const {
  return pages_->currentWidget() == tabs_ ? qobject_cast<DataTab*>(tabs_->currentWidget()) : nullptr;
}

DataTab* MainWindow::tabAt(int index) const {
  return qobject_cast<DataTab*>(tabs_->widget(index));
}

DataTab* MainWindow::tabOf(NodeId id) const {
  const auto all = tabs_->findChildren<DataTab*>();
  return *std::ranges::find(all, id, &DataTab::source);
}

StepPage* MainWindow::stepPage() const {
  return currentTab() != nullptr ? analyses_->page() : nullptr;
}

void MainWindow::showWelcome() {
  welcome_->showMachine(workspace_->jobs().engine().host());
  pages_->setCurrentWidget(welcome_);
  dataDock_->setVisible(tabs_->count() > 0);
  stepDock_->hide();
  showTitle();
  emit currentChanged();
}

void MainWindow::showTitle() {
  QStringList parts{"WarpLens"};
  if (!keeper_->path().empty())
    parts.prepend(toQt(keeper_->path().filename().native()) + (keeper_->hasUnsavedWork() ? "*" : ""));
  if (const DataTab* tab = currentTab()) parts.prepend(toQt(workspace_->document().at(tab->source()).name));
  setWindowTitle(parts.join(" – "));
}

void MainWindow::addTab(NodeId id) {
  const model::Node& source = workspace_->document().at(id);
  const std::optional<NodeId> measurer = workspace_->document().measurerOf(id);
  auto* stack = tabs_->findChild<QStackedWidget*>(Qt::FindDirectChildrenOnly);
  DataTab* tab = DataTab::create(*workspace_, id,
                                 measurer ? tabOf(workspace_->document().dataOf(*measurer)) : nullptr, stack);
  connect(tab, &DataTab::figureRequested, this, &MainWindow::saveFigureOf);
  connect(tab, &DataTab::exportRequested, this, &MainWindow::exportOutput);
  const QSignalBlocker blocker(tabs_);  // Even the first tab comes up only when the workspace says so.
  // A project's sources load in any order.
  int index = 0;
  while (index < tabs_->count() && (!source.wasOpened || tabAt(index)->source() < id)) ++index;
  tabs_->insertTab(index, tab, widgets::icon(nameOf(workspace_->kindOf(id))), {});
  nameTabs();
}

void MainWindow::nameTabs() {
  for (int index = 0; index < tabs_->count(); ++index) {
    const QString name = toQt(workspace_->document().at(tabAt(index)->source()).name);
    if (tabs_->tabToolTip(index) == widgets::plainToolTip(name)) continue;
    tabs_->setTabText(index, widgets::withoutMnemonics(fontMetrics().elidedText(
                                 name, Qt::ElideMiddle, fontMetrics().averageCharWidth() * 32)));
    tabs_->setTabToolTip(index, widgets::plainToolTip(name));
    showTitle();
  }
}

void MainWindow::removeTab(NodeId id) {
  const DataTab* tab = tabOf(id);
  tabs_->removeTab(tabs_->indexOf(tab));
  delete tab;
}

void MainWindow::followCurrentTab() {
  const auto* tab = qobject_cast<DataTab*>(tabs_->currentWidget());
  if (tab == nullptr) {
    showWelcome();
  } else {
    workspace_->activate(tab->source());
  }
}

void MainWindow::showSource(NodeId id) {
  // Laying a tab out and painting it each take a few frames, so input is taken in between.
  if (currentTab() != tabOf(id)) {
    setUpdatesEnabled(false);
    workspace_->jobs().inNextTurn(this, [this] {
      setUpdatesEnabled(true);
      // Qt drops a request to paint that falls due meanwhile, and posts no other until that painting is done.
      QCoreApplication::postEvent(this, new QEvent(QEvent::UpdateRequest), Qt::LowEventPriority);
    });
  }
  {
    const QSignalBlocker blocker(tabs_);
    tabs_->setCurrentWidget(tabOf(id));
  }
  pages_->setCurrentWidget(tabs_);
  showTitle();
  dataDock_->show();
  stepDock_->show();
  emit currentChanged();
}

void MainWindow::closeCurrent() {
  if (const DataTab* tab = currentTab()) workspace_->close(tab->source());
}

QString MainWindow::suggestedStem(const QString& subject) const {
  const DataTab* tab = currentTab();
  const QString name = tab != nullptr ? toQt(workspace_->document().at(tab->source()).stem()) : "warplens";
  return name + '-' + subject.toLower().replace(' ', '-').replace('/', '-');
}

void MainWindow::exportResult() {
  if (stepPage() != nullptr && stepPage()->canExport())
    exportOutput(outputOf(*workspace_, {stepPage()->step()}));
}

void MainWindow::exportOutput(const Output& output) {
  exportWithDialogs(this, *workspace_, output, std::bind_front(&MainWindow::suggestedStem, this));
}

void MainWindow::escape() {
  LiveTable* table = currentTab() != nullptr ? workspace_->selectable(currentTab()->source()) : nullptr;
  // In a formula, Escape is pressed to dismiss the completions, which should not cost the selection.
  const bool inFormula = analyses_->isAncestorOf(focusWidget()) &&
                         qobject_cast<widgets::ExpressionEdit*>(focusWidget()) != nullptr;
  if (table != nullptr && !table->condition().empty() && !inFormula &&
      std::ranges::none_of(workspace_->jobs().active(), &Job::isLasting)) {
    table->select({});
  } else {
    workspace_->jobs().cancelAll();
  }
}

QImage MainWindow::picture() {
  return widgets::grabOpaque(*this, rect());
}

void MainWindow::saveViewFigure() {
  if (const DataTab* tab = currentTab()) saveFigureOf(&tab->currentView());
}

void MainWindow::saveFigureOfChart(NodeId chart) {
  const QList<StepView*> views = currentTab()->findChildren<StepView*>();
  if (const auto view = std::ranges::find(views, chart, &StepView::step); view != views.end())
    saveFigureOf(*view);
}

void MainWindow::saveFigureOf(widgets::ViewPanel* view) {
  saveFigure(*workspace_, *view, suggestedStem(view->title()));
}

void MainWindow::saveWindowPicture() {
  const QImage image = picture();
  const std::filesystem::path path = askWhereToSavePicture(this, suggestedStem("window")).toStdString();
  if (!path.empty()) workspace_->exporter().save(path, [image, path] { writePicture(image, path); });
}

void MainWindow::saveReport() {
  QList<DataTab*> all;
  for (int index = 0; index < tabs_->count(); ++index) all << tabAt(index);
  if (currentTab() != nullptr) gui::saveReport(*workspace_, all, *currentTab(), suggestedStem("report"));
}

void MainWindow::applyToManyFiles() {
  if (const DataTab* tab = currentTab()) batch_->ask(tab->source());
}

void MainWindow::copyCommand() {
  if (stepPage() != nullptr && stepPage()->canExport()) keeper_->copyAsCommand(stepPage()->step());
}

void MainWindow::copyView() const {
  if (const DataTab* tab = currentTab()) tab->currentView().copy();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (localFiles(*event->mimeData()).isEmpty()) return;
  event->setDropAction(Qt::CopyAction);
  event->accept();
  welcome_->setDropping(true);
}

void MainWindow::dragLeaveEvent(QDragLeaveEvent* /*event*/) {
  welcome_->setDropping(false);
}

void MainWindow::dropEvent(QDropEvent* event) {
  welcome_->setDropping(false);
  opener_->openFromThisComputer(localFiles(*event->mimeData()));
  event->setDropAction(Qt::CopyAction);  // After a move, a file manager would delete the file.
  event->accept();
}

void MainWindow::closeEvent(QCloseEvent* event) {
  const auto declines = [this](const QString& question) {
    return QMessageBox::question(this, tr("Quit"), question, QMessageBox::Yes | QMessageBox::No,
                                 QMessageBox::No) != QMessageBox::Yes;
  };
  if ((workspace_->exporter().isSaving() && declines(tr("A file is still being saved. Quit without it?"))) ||
      (batch_->run() != nullptr && declines(tr("A batch is still running. Quit without its results?")))) {
    event->ignore();
    return;
  }
  event->setAccepted(keeper_->mayQuit());
  if (!event->isAccepted()) return;
  workspace_->jobs().cancelAll();
  QSettings settings;
  settings.setValue(geometryKey, saveGeometry());
  settings.setValue(layoutKey, saveState());
}

}  // namespace warplens::gui
