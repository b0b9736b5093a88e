#include "app/gui/projects/autosave.hpp"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

#include "app/io/files.hpp"

namespace warplens::gui {
namespace {

QDir autosaveFolder() {
  return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/WarpLens/autosave";
}

}  // namespace

Autosave::Autosave()
    : Autosave(autosaveFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) +
                                         project::projectExtension)) {}

Autosave::Autosave(const QString& path) : path_(path.toStdString()), lock_(path + ".lock") {
  lock_.setStaleLockTime(0);  // Stale only once its process has gone.
}

std::unique_ptr<Autosave> Autosave::findAbandoned() {
  for (const QFileInfo& file :
       autosaveFolder().entryInfoList({QString("*") + project::projectExtension}, QDir::Files, QDir::Time)) {
    std::unique_ptr<Autosave> found(new Autosave(file.filePath()));
    if (found->lock_.tryLock()) return found;
  }
  return nullptr;
}

void Autosave::write(const project::Project& project) {
  if (!lock_.isLocked() && !(autosaveFolder().mkpath(".") && lock_.tryLock()))
    throw Error("cannot write in " + path_.parent_path().string());
  std::string text = project::projectText(project, path_);
  if (text == written_) return;
  io::writeText(path_, text);
  written_ = std::move(text);
}

void Autosave::discard() {
  if (!lock_.isLocked()) return;
  QFile::remove(path_);
  written_.clear();
  lock_.unlock();
}

}  // namespace warplens::gui
