#pragma once

#include <QWidget>

#include "app/gui/session/workspace.hpp"

class QLabel;
class QPushButton;

namespace warplens::gui {

class WelcomePage : public QWidget {
  Q_OBJECT

 public:
  explicit WelcomePage(Workspace& workspace, QWidget* parent = nullptr);

  /// Shows its recent files, and where a dropped one goes. The host is empty for this computer.
  void showMachine(const std::string& host);

  /// Lights the drop target while files are dragged over the window.
  void setDropping(bool dropping);

 signals:
  void openRequested();
  void folderRequested();
  void connectRequested();
  void fileChosen(const QString& path);

 private:
  QWidget* makeDropTarget();
  QLayout* makeSamples(Workspace& workspace);

  QWidget* dropTarget_ = nullptr;
  QLabel* invitation_;
  QPushButton* connect_;
  QWidget* recent_;
};

}  // namespace warplens::gui
