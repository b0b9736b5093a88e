#pragma once

#include <QTemporaryDir>

#include "app/gui/session/workspace.hpp"
#include "widgets/chrome/banner.hpp"

class QMimeData;

namespace warplens::gui {

QStringList localFiles(const QMimeData& mime);

/// The ways in which files and cells get into the workspace, and what the user is told and asked about them.
class Opener : public QObject {
  Q_OBJECT

 public:
  /// Dialogs appear over the banner's window.
  Opener(Workspace& workspace, widgets::Banner& banner);

  /// A file or a folder. A project is passed on.
  void open(const QString& path, const std::optional<FirstStep>& first = {});
  /// Many slices from one folder stand for that folder.
  void openAll(const QStringList& paths);

  // What the menus do.
  void askForFiles();
  void askForFolder();
  void askForFileAndOptions();
  void reopen(NodeId id);
  void paste();

 signals:
  void projectChosen(const QString& path);

 private:
  using Remedies = widgets::Banner::Remedies;

  void tellOfNotes(NodeId id);
  void tellOfFailure(const model::Node& source, const Failure& failure);
  Remedies remediesFor(const model::Node& source, const std::vector<std::string>& parameters);
  void askForOptions(const model::Node& source, const Failure& reason);
  void openAgain(const model::Node& source, Json options);

  Workspace* workspace_;
  widgets::Banner* banner_;
  /// Their notes come with their last columns.
  std::set<NodeId> partlyRead_;
  /// Pasted cells are kept as files, so that they can be read again in another way.
  std::optional<QTemporaryDir> pasted_;
  int pastes_ = 0;
};

}  // namespace warplens::gui
