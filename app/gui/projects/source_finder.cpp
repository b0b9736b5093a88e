#include "app/gui/projects/source_finder.hpp"

#include <QFileInfo>
#include <QMessageBox>

#include "app/gui/jobs/files.hpp"
#include "app/gui/support/file_dialogs.hpp"
#include "app/gui/support/send_to_server.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {
namespace {

constexpr const char* topic = "failed to load";

/// Gives its path on the server, or none.
std::filesystem::path askToSend(QWidget* window, Jobs& jobs, const std::filesystem::path& local) {
  const QString path = widgets::toQt(std::filesystem::absolute(local).lexically_normal().native());
  QMessageBox box(QMessageBox::Question, "WarpLens",
                  QObject::tr("Copy %1 to %2?").arg(path, widgets::toQt(jobs.engine().host())),
                  QMessageBox::Yes | QMessageBox::Cancel, window);
  box.setTextFormat(Qt::PlainText);
  return box.exec() == QMessageBox::Yes ? sendToServer(window, jobs, {path}).value(0).toStdString() : "";
}

}  // namespace

SourceFinder::SourceFinder(Workspace& workspace, widgets::Banner& banner)
    : QObject(&banner), workspace_(&workspace), banner_(&banner) {
  connect(&workspace.loader(), &Loader::failedToLoad, this, [this](NodeId id, const QString& reason) {
    const model::Node& root = workspace_->document().rootOf(id);
    askWhetherThere(workspace_->jobs(), this, root.path,
                    [this, id, reason, isFile = root.isFile()](bool isThere) {
                      if (workspace_->document().has(id)) tell(id, reason, isFile && !isThere);
                    });
  });
  connect(&workspace.loader(), &Loader::profiled, this, [this] {
    if (workspace_->loader().failedData().empty()) banner_->remove(topic);
  });
}

void SourceFinder::tell(NodeId id, const QString& reason, bool hasMoved) {
  const model::Node& root = workspace_->document().rootOf(id);
  const QString host = widgets::toQt(workspace_->jobs().engine().host());
  const QString name = widgets::toQt(workspace_->document().at(id).name);
  const QString cause = id == root.id || reason.startsWith(name) ? reason : name + ": " + reason;
  const QString text = hasMoved ? tr("%1 is no longer at %2%3. Its steps are kept.")
                                      .arg(widgets::toQt(root.name), widgets::toQt(root.path.native()),
                                           host.isEmpty() ? "" : tr(" on %1").arg(host))
                                : tr("Cannot open %1. Its steps are kept.").arg(cause);
  widgets::Banner::Remedies remedies{{tr("Try again"), [this] { workspace_->loader().reload(); }},
                                     {tr("Remove"), [this] {
                                        for (const NodeId failed : workspace_->loader().failedData())
                                          workspace_->close(failed);
                                      }}};
  if (root.isFile() && (id == root.id || hasMoved))
    remedies.insert(remedies.begin(), {tr("Locate…"), [this] { locate(); }});
  if (hasMoved && !host.isEmpty() && QFileInfo(root.path).exists())
    remedies.insert(remedies.begin(), {tr("Send from This Computer"), [this] { sendFromThisComputer(); }});
  banner_->addError(text, remedies, topic);  // Each remedy acts on all of them.
}

std::vector<model::Node> SourceFinder::failedFiles() const {
  std::vector<model::Node> files;
  for (const NodeId id : workspace_->loader().failedData()) {
    if (const model::Node& root = workspace_->document().rootOf(id); root.isFile()) files.push_back(root);
  }
  return files;
}

void SourceFinder::locate() {
  const auto isThere = [this](const std::filesystem::path& path) {
    return awaitFacts(workspace_->jobs(), path).exists;
  };
  const auto hasMoved = [&](const model::Node& file) { return !isThere(file.path); };
  std::vector<model::Node> files = failedFiles();
  std::map<NodeId, std::filesystem::path> moved;
  try {
    std::ranges::stable_partition(files, hasMoved);
    const std::filesystem::path found =
        files.empty() ? "" : askWhereItIs(banner_->window(), files.front().path).toStdString();
    for (const model::Node& file : files) {
      if (found.empty()) break;
      const std::filesystem::path beside = found.parent_path() / file.path.filename();
      if (hasMoved(file) && isThere(beside)) moved[file.id] = beside;
      if (file.path == files.front().path) moved[file.id] = found;
    }
  } catch (const Error& error) {
    emit workspace_->failed({error.what()});
  }
  workspace_->loader().reload(moved);
}

// The paths may come from a stranger's project, so the user is shown each one first.
void SourceFinder::sendFromThisComputer() {
  std::map<NodeId, std::filesystem::path> moved;
  try {
    std::map<std::filesystem::path, std::filesystem::path> sent;
    for (const model::Node& file : failedFiles()) {
      if (!QFileInfo(file.path).exists() || awaitFacts(workspace_->jobs(), file.path).exists) continue;
      if (!sent.contains(file.path))
        sent[file.path] = askToSend(banner_->window(), workspace_->jobs(), file.path);
      if (sent[file.path].empty()) break;
      moved[file.id] = sent[file.path];
    }
  } catch (const Error& error) {
    emit workspace_->failed({error.what()});
  }
  workspace_->loader().reload(moved);
}

}  // namespace warplens::gui
