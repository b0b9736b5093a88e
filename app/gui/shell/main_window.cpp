#include "app/gui/shell/main_window.hpp"

#include <QBoxLayout>
#include <QDockWidget>
#include <QDropEvent>
#include <QFileInfo>
#include <QMessageBox>
#include <QMimeData>
#include <QOpenGLWidget>
#include <QScreen>
#include <QStackedWidget>
#include <QTabBar>
#include <QTabWidget>
#include <ranges>

#include "app/gui/shell/data_list.hpp"
#include "app/gui/shell/file_dialogs.hpp"
#include "app/gui/shell/menus.hpp"
#include "app/gui/shell/pictures.hpp"
#include "app/gui/shell/recent_files.hpp"
#include "app/gui/shell/status_bar.hpp"
#include "app/gui/shell/step_page.hpp"
#include "app/gui/shell/welcome_page.hpp"
#include "app/gui/views/data_tab.hpp"
#include "app/project/catalogue.hpp"
#include "widgets/chrome/banner.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"
#include "widgets/chrome/view_panel.hpp"

namespace warplens::gui {
namespace {

using widgets::toQt;

constexpr const char* geometryKey = "window/geometry";
constexpr const char* layoutKey = "window/layout";

QStringList localFiles(const QMimeData& mime) {
  QStringList paths;
  for (const QUrl& url : mime.urls()) {
    if (url.isLocalFile()) paths << url.toLocalFile();
  }
  return paths;
}

QString listNotes(const std::vector<io::Note>& notes, std::size_t most) {
  QStringList lines;
  for (const io::Note& note : notes | std::views::take(most)) lines << toQt(note.text) + '.';
  if (notes.size() > most) lines << MainWindow::tr("And %1 more.").arg(notes.size() - most);
  return lines.join('\n');
}

}  // namespace

MainWindow::MainWindow(Session& session)
    : session_(&session),
      banner_(new widgets::Banner),
      pages_(new QStackedWidget),
      welcome_(new WelcomePage(session)),
      tabs_(new QTabWidget),
      dataDock_(addDock(tr("Data"), Qt::LeftDockWidgetArea)),
      stepDock_(addDock(tr("Analysis"), Qt::RightDockWidgetArea)) {
  setWindowIcon(widgets::icon("warplens"));
  setAcceptDrops(true);
  setContextMenuPolicy(Qt::NoContextMenu);
  buildCenter();
  dataDock_->setWidget(new DataList(session));
  dataDock_->setMinimumWidth(fontMetrics().averageCharWidth() * 22);
  stepDock_->setMinimumWidth(fontMetrics().averageCharWidth() * 44);
  setStatusBar(new StatusBar(session));
  addMenus(*this, session);

  connect(session_, &Session::sourceOpened, this, &MainWindow::addTab);
  connect(session_, &Session::sourceClosing, this, &MainWindow::removeTab);
  connect(session_, &Session::stepActivated, this, &MainWindow::showStep);
  connect(session_, &Session::openFailed, this, &MainWindow::reportOpenFailure);
  connect(session_, &Session::failed, this,
          [this](const Failure& failure) { banner_->addError(widgets::asSentence(failure.message)); });

  const QSettings settings;
  if (!restoreGeometry(settings.value(geometryKey).toByteArray())) {
    resize(QSize(1500, 920).boundedTo(screen()->availableSize()));
  }
  restoreState(settings.value(layoutKey).toByteArray());
  showWelcome();
}

// The tabs signal as they are destroyed, by which time this is no longer a MainWindow.
MainWindow::~MainWindow() {
  tabs_->disconnect(this);
}

void MainWindow::buildCenter() {
  tabs_->setDocumentMode(true);
  tabs_->setTabsClosable(true);
  tabs_->setMovable(true);
  tabs_->tabBar()->setDrawBase(false);
  tabs_->tabBar()->setExpanding(false);
  connect(tabs_, &QTabWidget::currentChanged, this, &MainWindow::followCurrentTab);
  connect(tabs_, &QTabWidget::tabCloseRequested, this,
          [this](int index) { session_->close(qobject_cast<DataTab*>(tabs_->widget(index))->source()); });
  connect(welcome_, &WelcomePage::openRequested, this, &MainWindow::askToOpen);
  connect(welcome_, &WelcomePage::fileChosen, this, [this](const QString& path) { openFile(path); });
  pages_->addWidget(welcome_);
  pages_->addWidget(tabs_);
  tabs_->setMinimumSize(QSize(44, 36) * fontMetrics().height());  // Splitters do not know that legends wrap.

  auto* center = new QWidget;
  auto* layout = new QVBoxLayout(center);
  layout->setContentsMargins(0, 2, 0, 0);
  layout->setSpacing(2);
  layout->addWidget(banner_);
  layout->addWidget(pages_, 1);
  setCentralWidget(center);
  // Without this, Qt would close and reopen the window when the first slice view appears.
  (new QOpenGLWidget(center))->hide();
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

DataTab* MainWindow::tabOf(SourceId id) const {
  const auto all = tabs_->findChildren<DataTab*>();
  return *std::ranges::find(all, id, &DataTab::source);
}

StepPage* MainWindow::stepPage() const {
  return currentTab() != nullptr ? qobject_cast<StepPage*>(stepDock_->widget()) : nullptr;
}

void MainWindow::showWelcome() {
  welcome_->setRecentFiles(recentFiles());
  pages_->setCurrentWidget(welcome_);
  dataDock_->setVisible(tabs_->count() > 0);
  stepDock_->hide();
  setWindowTitle("WarpLens");
  emit currentChanged();
}

void MainWindow::addTab(SourceId id) {
  const project::Source& source = session_->document().at(id);
  const OpenSource& opened = session_->source(id);
  DataTab* tab = DataTab::create(*session_, id);
  connect(tab, &DataTab::pictureRequested, this, &MainWindow::savePicture);
  const QString name =
      fontMetrics().elidedText(toQt(source.name), Qt::ElideMiddle, fontMetrics().averageCharWidth() * 32);
  const int index =
      tabs_->addTab(tab, widgets::icon(nameOf(kindOf(opened.data()))), widgets::withoutMnemonics(name));
  tabs_->setTabToolTip(index, widgets::plainToolTip(toQt(source.name)));
  if (!source.path.empty()) rememberFile(toQt(source.path.native()));
  if (const std::vector<io::Note>& notes = opened.contents->notes; !notes.empty()) {
    banner_->addNote(listNotes(notes, 4));
    offerReadOptions(source, {listNotes(notes, 10), notes.front().parameter});
  }
}

void MainWindow::removeTab(SourceId id) {
  if (const auto* page = qobject_cast<StepPage*>(stepDock_->widget());
      page != nullptr && session_->document().at(page->step()).source == id) {
    delete page;
  }
  const DataTab* tab = tabOf(id);
  tabs_->removeTab(tabs_->indexOf(tab));
  delete tab;
}

void MainWindow::followCurrentTab() {
  const auto* tab = qobject_cast<DataTab*>(tabs_->currentWidget());
  if (tab == nullptr) {
    showWelcome();
  } else if (const auto step = session_->source(tab->source()).activeStep) {
    session_->activate(*step);
  }
}

void MainWindow::showStep(StepId id) {
  const SourceId source = session_->document().at(id).source;
  {
    const QSignalBlocker blocker(tabs_);
    tabs_->setCurrentWidget(tabOf(source));
  }
  pages_->setCurrentWidget(tabs_);
  setWindowTitle(toQt(session_->document().at(source).name) + " – WarpLens");

  if (StepPage* old = stepPage(); old == nullptr || old->step() != id) {
    if (old != nullptr) old->deleteLater();  // Its own button may have led here.
    auto* page = new StepPage(*session_, id);
    connect(page, &StepPage::exportRequested, this, &MainWindow::exportResult);
    stepDock_->setWidget(page);
    page->show();
  }
  dataDock_->show();
  stepDock_->show();
  emit currentChanged();
}

void MainWindow::closeCurrent() {
  if (const DataTab* tab = currentTab()) session_->close(tab->source());
}

void MainWindow::openFile(const QString& path, const std::optional<FirstStep>& first) {
  const QFileInfo file(path);
  session_->open({.name = file.fileName().toStdString(), .path = file.absoluteFilePath().toStdString()},
                 first);
}

void MainWindow::askToOpen() {
  for (const QString& path : askForFiles(this)) openFile(path);
}

void MainWindow::reportOpenFailure(const project::Source& source, const Failure& failure) {
  banner_->addError(
      tr("Cannot open %1.")
          .arg(source.path.empty() ? toQt(source.name) + ": " + failure.message : failure.message));
  if (QFileInfo(source.path).isFile()) offerReadOptions(source, failure);
}

void MainWindow::offerReadOptions(const project::Source& source, const Failure& reason) {
  banner_->offer(tr("Reading options…"), [this, source, reason] { openWithOptions(source, reason); });
}

void MainWindow::reopenWithOptions() {
  if (const DataTab* tab = currentTab()) openWithOptions(session_->document().at(tab->source()), {});
}

void MainWindow::openWithOptions(project::Source source, const Failure& failure) {
  if (const auto options = askForReadOptions(this, source, failure)) {
    source.name = source.path.filename();
    source.options = *options;
    session_->open(std::move(source));
  }
}

QString MainWindow::suggestedStem(const QString& subject) const {
  const DataTab* tab = currentTab();
  const QString name =
      tab != nullptr ? toQt(session_->document().at(tab->source()).name).section('.', 0, 0) : "warplens";
  return name + '-' + subject.toLower().replace(' ', '-');
}

void MainWindow::exportResult() {
  if (stepPage() == nullptr || !stepPage()->canExport()) return;
  const project::Step step = session_->document().at(stepPage()->step());
  const DataKind kind =
      project::findAnalysis(step.analysis).gives.value_or(kindOf(session_->source(step.source).data()));
  const QString path = askWhereToExport(this, suggestedStem(toQt(step.analysis)), kind);
  if (!path.isEmpty()) session_->exportResult(step.id, path.toStdString());
}

QImage MainWindow::picture() {
  return widgets::grabOpaque(*this, rect());
}

void MainWindow::saveViewPicture() {
  if (const DataTab* tab = currentTab())
    savePicture(tab->currentView().picture(), tab->currentView().accessibleName());
}

void MainWindow::saveWindowPicture() {
  savePicture(picture(), "window");
}

void MainWindow::savePicture(const QImage& image, const QString& subject) {
  const std::filesystem::path path = askWhereToSavePicture(this, suggestedStem(subject)).toStdString();
  if (!path.empty())
    session_->save(path, [image, path](const Executor& /*executor*/) { writePicture(image, path); });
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
  for (const QString& path : localFiles(*event->mimeData())) openFile(path);
  event->setDropAction(Qt::CopyAction);  // After a move, a file manager would delete the file.
  event->accept();
}

void MainWindow::closeEvent(QCloseEvent* event) {
  if (session_->isSaving() &&
      QMessageBox::question(this, tr("Quit"), tr("A file is still being saved. Quit without it?"),
                            QMessageBox::Yes | QMessageBox::No, QMessageBox::No) != QMessageBox::Yes) {
    event->ignore();
    return;
  }
  session_->jobs().cancelAll();
  QSettings settings;
  settings.setValue(geometryKey, saveGeometry());
  settings.setValue(layoutKey, saveState());
}

}  // namespace warplens::gui
