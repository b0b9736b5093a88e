#include "app/gui/projects/autosave.hpp"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

#include "app/io/basics/replace_file.hpp"
#include "base/error.hpp"

namespace warplens::gui {
namespace {

QDir autosaveFolder() {
  return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/WarpLens/autosave";
}

}  // namespace

Autosave::Autosave()
    : Autosave(
          autosaveFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + model::projectExtension)) {}

Autosave::Autosave(const QString& path) : path_(path.toStdString()), lock_(path + ".lock") {
  lock_.setStaleLockTime(0);  // Stale only once its process has gone.
}

std::unique_ptr<Autosave> Autosave::findAbandoned() {
  for (const QFileInfo& file :
       autosaveFolder().entryInfoList({QString("*") + model::projectExtension}, QDir::Files, QDir::Time)) {
    std::unique_ptr<Autosave> found(new Autosave(file.filePath()));
    if (found->lock_.tryLock()) return found;
  }
  return nullptr;
}

void Autosave::startWriting(const model::Project& project) {
  if (writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
  finishWriting();
  if (!lock_.isLocked() && !(autosaveFolder().mkpath(".") && lock_.tryLock())) {
    problem_ = "cannot write in " + path_.parent_path().string();
    return;
  }
  std::string text = model::projectText(project, path_);
  if (text == written_) return;
  written_ = std::move(text);
  writing_ = std::async(std::launch::async, io::writeText, path_, written_);
}

void Autosave::finishWriting() {
  if (!writing_.valid()) return;
  try {
    writing_.get();
    problem_.clear();
  } catch (const Error& error) {
    problem_ = error.what();
    written_.clear();
  }
}

void Autosave::discard() {
  finishWriting();
  if (!lock_.isLocked()) return;
  QFile::remove(path_);
  written_.clear();
  lock_.unlock();
}

}  // namespace warplens::gui
