#include "app/gui/projects/source_finder.hpp"

#include <QFileInfo>

#include "app/gui/support/file_dialogs.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {
namespace {

constexpr const char* topic = "failed to load";

bool hasMoved(const model::Node& source) {
  return source.isFile() && !QFileInfo(source.path).exists();
}

}  // namespace

SourceFinder::SourceFinder(Workspace& workspace, widgets::Banner& banner)
    : QObject(&banner), workspace_(&workspace), banner_(&banner) {
  connect(&workspace.loader(), &Loader::failedToLoad, this, &SourceFinder::tell);
  connect(&workspace.loader(), &Loader::profiled, this, [this] {
    if (workspace_->loader().failedData().empty()) banner_->remove(topic);
  });
}

void SourceFinder::tell(NodeId id, const QString& reason) {
  const model::Node& root = workspace_->document().rootOf(id);
  const QString name = widgets::toQt(workspace_->document().at(id).name);
  const QString cause = id == root.id || reason.startsWith(name) ? reason : name + ": " + reason;
  const QString text = hasMoved(root) ? tr("%1 is no longer at %2. Its analyses are kept.")
                                            .arg(widgets::toQt(root.name), widgets::toQt(root.path.native()))
                                      : tr("Cannot open %1. Its analyses are kept.").arg(cause);
  widgets::Banner::Remedies remedies{{tr("Try again"), [this] { workspace_->loader().reload(); }},
                                     {tr("Remove"), [this] {
                                        for (const NodeId failed : workspace_->loader().failedData())
                                          workspace_->close(failed);
                                      }}};
  if (root.isFile() && (id == root.id || hasMoved(root)))
    remedies.insert(remedies.begin(), {tr("Locate…"), [this] { locate(); }});
  banner_->addError(text, remedies, topic);  // Each remedy acts on all of them.
}

void SourceFinder::locate() {
  std::vector<model::Node> files;
  for (const NodeId id : workspace_->loader().failedData()) {
    if (const model::Node& root = workspace_->document().rootOf(id); root.isFile()) files.push_back(root);
  }
  std::ranges::stable_partition(files, hasMoved);
  const std::filesystem::path found =
      files.empty() ? "" : askWhereItIs(banner_->window(), files.front().path).toStdString();
  std::map<NodeId, std::filesystem::path> moved;
  for (const model::Node& file : files) {
    if (found.empty()) break;
    const std::filesystem::path beside = found.parent_path() / file.path.filename();
    if (hasMoved(file) && QFileInfo(beside).exists()) moved[file.id] = beside;
    if (file.path == files.front().path) moved[file.id] = found;
  }
  workspace_->loader().reload(moved);
}

}  // namespace warplens::gui
