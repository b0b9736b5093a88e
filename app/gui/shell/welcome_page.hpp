#pragma once

#include <QWidget>

#include "app/gui/session/workspace.hpp"

namespace warplens::gui {

class WelcomePage : public QWidget {
  Q_OBJECT

 public:
  explicit WelcomePage(Workspace& workspace, QWidget* parent = nullptr);

  void setRecentFiles(const QStringList& paths);

  /// Lights the drop target while files are dragged over the window.
  void setDropping(bool dropping);

 signals:
  void openRequested();
  void folderRequested();
  void fileChosen(const QString& path);

 private:
  QWidget* makeDropTarget();
  QLayout* makeSamples(Workspace& workspace);

  QWidget* dropTarget_ = nullptr;
  QWidget* recent_;
};

}  // namespace warplens::gui
