#pragma once

#include "app/gui/session/workspace.hpp"
#include "app/gui/support/machine.hpp"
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

  /// A file or a folder on the engine's machine. A project is passed on.
  void open(const QString& path, const std::optional<FirstStep>& first = {});
  /// Many slices from one folder stand for that folder.
  void openAll(const QStringList& paths);
  /// They are sent to the server first, if the engine is on one.
  void openFromThisComputer(const QStringList& paths);

  // What the menus do.
  void askForFiles();
  void askForFolder();
  void askForFileAndOptions();
  void reopen(NodeId id);
  void paste();

 signals:
  void projectChosen(const QString& path, warplens::gui::Machine machine);

 private:
  using Remedies = widgets::Banner::Remedies;

  /// Emits `projectChosen` and gives true if the path names a project.
  bool openIfProject(const QString& path, Machine machine);
  [[nodiscard]] model::Node sourceAt(const QString& path) const;
  [[nodiscard]] bool areSlicesOfOneFolder(const QStringList& paths) const;
  void tellOfNotes(NodeId id);
  void tellOfFailure(const model::Node& source, const Failure& failure);
  Remedies remediesFor(const model::Node& source, const std::vector<std::string>& parameters);
  void askForOptions(const model::Node& source, const Failure& reason);
  void openAgain(const model::Node& source, Json options);

  Workspace* workspace_;
  widgets::Banner* banner_;
  /// Their notes come with their last columns.
  std::set<NodeId> partlyRead_;
};

}  // namespace warplens::gui
