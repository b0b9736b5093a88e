#pragma once

#include <QTemporaryDir>

#include "app/gui/work/session.hpp"
#include "widgets/chrome/banner.hpp"

class QMimeData;

namespace warplens::gui {

QStringList localFiles(const QMimeData& mime);

/// The ways in which files and cells get into the session, and what the user is told and asked about them.
class Opener : public QObject {
  Q_OBJECT

 public:
  /// Dialogs appear over the banner's window.
  Opener(Session& session, widgets::Banner& banner);

  /// A file or a folder. A project is passed on.
  void open(const QString& path, const std::optional<FirstStep>& first = {});
  /// Many slices from one folder stand for that folder.
  void openAll(const QStringList& paths);

  // What the menus do.
  void askForFiles();
  void askForFolder();
  void askForFileAndOptions();
  void reopen(SourceId id);
  void paste();

 signals:
  void projectChosen(const QString& path);

 private:
  using Remedies = widgets::Banner::Remedies;

  void tellOfNotes(SourceId id);
  void tellOfFailure(const project::Source& source, const Failure& failure);
  Remedies remediesFor(const project::Source& source, const std::vector<std::string>& parameters);
  void askForOptions(const project::Source& source, const Failure& reason);
  void openAgain(const project::Source& source, Json options);

  Session* session_;
  widgets::Banner* banner_;
  /// Pasted cells are kept as files, so that they can be read again in another way.
  std::optional<QTemporaryDir> pasted_;
  int pastes_ = 0;
};

}  // namespace warplens::gui
