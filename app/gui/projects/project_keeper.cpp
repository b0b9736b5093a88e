#include "app/gui/projects/project_keeper.hpp"

#include <QApplication>
#include <QClipboard>
#include <QCryptographicHash>
#include <QFile>
#include <QMessageBox>
#include <QPushButton>

#include "app/gui/jobs/transfers.hpp"
#include "app/gui/remote/connection_bar.hpp"
#include "app/gui/support/file_dialogs.hpp"
#include "app/gui/support/recent_files.hpp"
#include "app/gui/support/server_file_dialog.hpp"
#include "app/io/basics/replace_file.hpp"
#include "app/model/project/command.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {

namespace {

std::string checksumOfBytes(QByteArrayView bytes) {
  return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex().toStdString();
}

/// Gives an empty checksum if the file cannot be read.
std::string checksumOf(const std::filesystem::path& path) {
  QFile file(path);
  if (path.empty() || !file.open(QIODevice::ReadOnly)) return {};
  return checksumOfBytes(file.readAll());
}

}  // namespace

using widgets::toQt;

ProjectKeeper::ProjectKeeper(Workspace& workspace, widgets::Banner& banner)
    : QObject(&banner), workspace_(&workspace), banner_(&banner), fetching_(workspace.jobs()) {
  connect(&workspace.session(), &Session::editing, this,
          [this](bool isWork) { edited_ = edited_ || isWork || !path_.empty(); });
  connect(&workspace.session(), &Session::editing, this, &ProjectKeeper::changed, Qt::QueuedConnection);
  connect(&workspace.session(), &Session::documentChanged, this,
          [this](const model::Document& /*before*/, bool isRestored) {
            if (isRestored) emit changed();
          });
  connect(&fetching_, &Channel::failed, this,
          [this](const Failure& failure) { emit workspace_->failed({"cannot open " + failure.message}); });
  connect(&timer_, &QTimer::timeout, this, &ProjectKeeper::startAutosave);
  timer_.start(std::chrono::seconds(2));
}

bool ProjectKeeper::hasUnsavedWork() const {
  return edited_ &&
         (workspace_->document() != saved_.document || workspace_->exporter().exports() != saved_.exports ||
          (!path_.empty() && workspace_->jobs().engine().host() != saved_.remote.host));
}

bool ProjectKeeper::mayDiscard() {
  if (!hasUnsavedWork()) return true;
  QMessageBox box(QMessageBox::Question, tr("Unsaved work"),
                  tr("Save the steps and selections as a project?"),
                  QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, banner_->window());
  box.setTextFormat(Qt::PlainText);
  if (!path_.empty()) box.setText(tr("Save the changes to %1?").arg(toQt(path_.filename().native())));
  box.button(QMessageBox::Discard)->setText(tr("&Discard"));
  const int answer = box.exec();
  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool ProjectKeeper::mayQuit() {
  if (!mayDiscard()) return false;
  edited_ = false;
  autosave_.discard();
  return true;
}

std::optional<model::Project> ProjectKeeper::read(const std::filesystem::path& path) {
  try {
    return model::readProject(path);
  } catch (const Error& error) {
    banner_->addError(tr("Cannot open %1.").arg(error.what()));
    return std::nullopt;
  }
}

void ProjectKeeper::open(const QString& path, Machine machine) {
  const std::filesystem::path whole = QFileInfo(path).absoluteFilePath().toStdString();
  const EngineLink& engine = workspace_->jobs().engine();
  if (machine == Machine::either && QFileInfo(whole).exists() &&
      (engine.link().phase == LinkState::Phase::offline || model::textOfRemoteProject(whole)))
    machine = Machine::thisComputer;
  if (engine.host().empty() || machine == Machine::thisComputer) {
    openHere(whole);
  } else {
    fetch(withoutTilde(path), machine);
  }
}

void ProjectKeeper::openHere(const std::filesystem::path& path) {
  // The file is read again after the question, since the user may have saved over it.
  const auto project = read(path) && mayDiscard() ? read(path) : std::nullopt;
  if (project && mayMoveTo(project->remote, *workspace_, banner_->window())) take(*project, path);
}

void ProjectKeeper::fetch(const std::filesystem::path& path, Machine machine) {
  struct Fetched {
    std::optional<model::Project> project;
    /// The path is set if this computer has the same file, as on a shared disk, so that it can be saved to.
    std::filesystem::path pathHere;
  };
  const auto readThere = [path, machine](const Conversation& server) -> Fetched {
    constexpr Index mostBytes = 256'000'000;
    const std::filesystem::path here = std::filesystem::absolute(path);
    const model::PathFacts file = server.ask(model::PathsQuery{{path}}).at(0);
    if (machine == Machine::either && !file.exists && QFileInfo(here).exists()) return {std::nullopt, here};
    const std::string text = fetchText(path, mostBytes, server);
    const bool isShared = file.path == here && checksumOf(here) == checksumOfBytes(text);
    return {model::parseProject(text, file.path), isShared ? here : ""};
  };
  const auto openFetched = [this](const Fetched& fetched) {
    if (!fetched.project) {
      openHere(fetched.pathHere);
      return;
    }
    const std::string before = checksumOf(fetched.pathHere);
    if (!mayDiscard()) return;
    // The user may just have saved over the file, and then the fetched copy is out of date.
    if (checksumOf(fetched.pathHere) == before) {
      take(*fetched.project, fetched.pathHere);
    } else {
      openHere(fetched.pathHere);
    }
  };
  const auto receive = [this, openFetched](Fetched fetched) {
    // The project's paths are this server's, and a server must not lead the window to any other machine.
    if (fetched.project) fetched.project->remote = workspace_->jobs().engine().remote();
    workspace_->jobs().inNextTurn(this, [openFetched, fetched] { openFetched(fetched); });
  };
  fetching_.converse(tr("Opening %1").arg(toQt(path.filename().native())), readThere, receive);
}

void ProjectKeeper::startAnew() {
  if (mayDiscard()) take({.remote = workspace_->jobs().engine().remote()}, {});
}

void ProjectKeeper::take(const model::Project& project, const std::filesystem::path& path) {
  banner_->dismiss();
  workspace_->setProject(project);
  markSaved(project, path);
}

void ProjectKeeper::markSaved(const model::Project& project, const std::filesystem::path& path) {
  saved_ = project;
  path_ = path;
  checksum_ = checksumOf(path);
  edited_ = workspace_->session().history().nextUndo(project.document) != nullptr ||
            workspace_->session().history().nextRedo(project.document) != nullptr;
  autosave_.discard();
  if (!path.empty()) {
    for (const std::string& host : {std::string(), project.remote.host})
      recentFiles(host).remember(toQt(path.native()));
  }
  emit changed();
}

bool ProjectKeeper::save() {
  return path_.empty() ? saveAs() : saveUnlessChanged();
}

bool ProjectKeeper::saveUnlessChanged() {
  if (const std::string found = checksumOf(path_); found.empty() || found == checksum_) return saveTo(path_);
  QMessageBox box(QMessageBox::Warning, tr("Save"),
                  tr("%1 has been changed by another window or program since you opened it. Replacing it "
                     "discards those changes.")
                      .arg(toQt(path_.filename().native())),
                  QMessageBox::Cancel, banner_->window());
  box.setTextFormat(Qt::PlainText);
  QPushButton* elsewhere = box.addButton(tr("Save &As…"), QMessageBox::AcceptRole);
  box.addButton(tr("&Replace"), QMessageBox::DestructiveRole);
  box.setDefaultButton(elsewhere);
  if (box.exec() == QMessageBox::Cancel) return false;
  return box.clickedButton() == elsewhere ? saveAs() : saveTo(path_);
}

bool ProjectKeeper::saveAs() {
  const std::vector<NodeId> sources = workspace_->document().allData();
  std::string stem = sources.empty() ? "project" : workspace_->document().at(sources.front()).stem();
  if (!path_.empty()) stem = path_.stem();
  const QString path = askWhereToSaveProject(banner_->window(), toQt(stem));
  return !path.isEmpty() && saveTo(path.toStdString());
}

// Saving runs on the UI thread, since the file is small and must not wait behind an analysis.
bool ProjectKeeper::saveTo(const std::filesystem::path& path) {
  const model::Project project = workspace_->project();
  try {
    io::writeText(path, model::projectText(project, path));
  } catch (const Error& error) {
    banner_->addError(widgets::asSentence(error.what()));
    return false;
  }
  markSaved(project, path);
  emit workspace_->exporter().saved(toQt(path.native()));
  return true;
}

void ProjectKeeper::autosave() {
  autosave_.finishWriting();
  startAutosave();
  autosave_.finishWriting();
  showAutosaveProblem();
}

void ProjectKeeper::startAutosave() {
  if (!hasUnsavedWork()) {
    autosave_.discard();
    return;
  }
  model::Project project = workspace_->project();
  project.copyOf = path_;
  project.checksumOfOriginal = checksum_;
  autosave_.startWriting(project);
  showAutosaveProblem();
}

void ProjectKeeper::showAutosaveProblem() {
  const bool wasShown = std::exchange(autosaveFailed_, !autosave_.problem().empty());
  if (autosaveFailed_ && !wasShown)
    banner_->addError(tr("Autosave does not work: %1.").arg(toQt(autosave_.problem())));
}

void ProjectKeeper::offerRecovery() {
  const std::shared_ptr<Autosave> abandoned = Autosave::findAbandoned();
  if (!abandoned) return;
  const QDateTime time = QFileInfo(abandoned->path()).lastModified();
  const auto discard = [this, abandoned] {
    abandoned->discard();
    offerRecovery();
  };
  banner_->addNote(tr("WarpLens was not closed properly. Work from %1 can be recovered.")
                       .arg(time.toString("yyyy-MM-dd HH:mm")),
                   {{tr("Recover"), [this, abandoned] { recover(*abandoned); }}, {tr("Discard"), discard}});
}

void ProjectKeeper::recover(Autosave& abandoned) {
  const std::optional<model::Project> project = read(abandoned.path());
  if (!project || !mayDiscard() || !mayMoveTo(project->remote, *workspace_, banner_->window())) return;
  take(*project, project->copyOf);
  saved_ = {};
  // A copy from release 0.1 has no checksum, so only a file that is newer than it counts as changed.
  if (!project->checksumOfOriginal.empty() ||
      QFileInfo(path_).lastModified() > QFileInfo(abandoned.path()).lastModified())
    checksum_ = project->checksumOfOriginal;
  edited_ = true;
  autosave();
  if (!autosaveFailed_) abandoned.discard();
  emit changed();
}

void ProjectKeeper::copyAsCommand(NodeId step) {
  const model::Document document = workspace_->document();
  const std::optional<std::string> command =
      model::directCommand(document, step, workspace_->session().table(document.dataOf(step)));
  if (!command && (path_.empty() || hasUnsavedWork())) {
    const auto answer = QMessageBox::question(banner_->window(), tr("Copy as command"),
                                              tr("This step builds on other work in the window, so its "
                                                 "command runs the project. Save the project now?"),
                                              QMessageBox::Save | QMessageBox::Cancel);
    if (answer != QMessageBox::Save || !save()) return;
  }
  QApplication::clipboard()->setText(toQt(command.value_or(model::replayCommand(path_, step)) +
                                          model::remoteOptions(workspace_->jobs().engine().remote())));
  emit commandCopied();
}

}  // namespace warplens::gui
