#include "app/gui/projects/source_finder.hpp"

#include <QFileInfo>

#include "app/gui/shell/file_dialogs.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {
namespace {

bool hasMoved(const project::Source& source) {
  return source.isFile() && !QFileInfo(source.path).exists();
}

}  // namespace

SourceFinder::SourceFinder(Session& session, widgets::Banner& banner)
    : QObject(&banner), session_(&session), banner_(&banner) {
  connect(session_, &Session::sourceStranded, this, &SourceFinder::tell);
}

void SourceFinder::tell(SourceId id, const QString& reason) {
  const project::Source& root = session_->document().rootOf(id);
  const QString text = hasMoved(root) ? tr("%1 is no longer at %2. Its analyses are kept.")
                                            .arg(widgets::toQt(root.name), widgets::toQt(root.path.native()))
                                      : tr("Cannot open %1. Its analyses are kept.").arg(reason);
  widgets::Banner::Remedies remedies{{tr("Try again"), [this] { session_->reload(); }},
                                     {tr("Remove"), [this] {
                                        std::ranges::for_each(session_->strandedSources(),
                                                              std::bind_front(&Session::close, session_));
                                      }}};
  if (root.isFile()) remedies.insert(remedies.begin(), {tr("Locate…"), [this] { locate(); }});
  banner_->addError(text, remedies, "stranded");  // Each remedy acts on all of them.
}

void SourceFinder::locate() {
  std::vector<project::Source> files;
  for (const SourceId id : session_->strandedSources()) {
    if (const project::Source& root = session_->document().rootOf(id); root.isFile()) files.push_back(root);
  }
  std::ranges::stable_partition(files, hasMoved);
  const std::filesystem::path found =
      files.empty() ? "" : askWhereItIs(banner_->window(), files.front().path).toStdString();
  std::map<SourceId, std::filesystem::path> moved;
  for (const project::Source& file : files) {
    if (found.empty()) break;
    const std::filesystem::path beside = found.parent_path() / file.path.filename();
    if (hasMoved(file) && QFileInfo(beside).exists()) moved[file.id] = beside;
    if (file.path == files.front().path) moved[file.id] = found;
  }
  session_->reload(moved);
}

}  // namespace warplens::gui
