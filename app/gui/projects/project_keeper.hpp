#pragma once

#include <QTimer>

#include "app/gui/projects/autosave.hpp"
#include "app/gui/session/workspace.hpp"
#include "app/gui/support/machine.hpp"
#include "widgets/chrome/banner.hpp"

namespace warplens::gui {

/// Saves and opens the workspace as a project, and sees to it that no work is dropped unasked.
class ProjectKeeper : public QObject {
  Q_OBJECT

 public:
  /// Dialogs appear over the banner's window.
  ProjectKeeper(Workspace& workspace, widgets::Banner& banner);

  /// Empty until the project has been saved.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] bool hasUnsavedWork() const;

  /// These ask first if there is unsaved work. A project on either machine is read from the server, unless it
  /// was saved here for a server, is only here, or the server is not connected.
  void open(const QString& path, Machine machine);
  void startAnew();
  /// False if the user would rather go on.
  [[nodiscard]] bool mayQuit();

  /// False if it was not saved.
  bool save();
  bool saveAs();

  /// Offers what an earlier run has left unsaved, if anything.
  void offerRecovery();
  /// Writes the copy and waits for it. Otherwise that is done in the background every two seconds.
  void autosave();

  /// Puts a command line that repeats the step on the clipboard. That may need the project to be saved.
  void copyAsCommand(NodeId step);

 signals:
  /// The path has, or whether there is unsaved work.
  void changed();
  void commandCopied();

 private:
  [[nodiscard]] bool mayDiscard();
  [[nodiscard]] std::optional<model::Project> read(const std::filesystem::path& path);
  void openHere(const std::filesystem::path& path);
  void fetch(const std::filesystem::path& path, Machine machine);
  void take(const model::Project& project, const std::filesystem::path& path);
  void markSaved(const model::Project& project, const std::filesystem::path& path);
  /// Asks what to do if the file is not as this window last read or wrote it.
  bool saveUnlessChanged();
  bool saveTo(const std::filesystem::path& path);
  void startAutosave();
  void showAutosaveProblem();
  void recover(Autosave& abandoned);

  Workspace* workspace_;
  widgets::Banner* banner_;
  std::filesystem::path path_;
  model::Project saved_;
  /// It is of the file at `path_`, as this window last read or wrote it.
  std::string checksum_;
  /// Opening and closing files is no work, until there is a project that lists them.
  bool edited_ = false;
  Autosave autosave_;
  bool autosaveFailed_ = false;
  QTimer timer_;
  Channel fetching_;
};

}  // namespace warplens::gui
