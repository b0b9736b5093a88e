#pragma once

#include <QFrame>

#include "app/gui/session/workspace.hpp"

class QLabel;
class QProgressBar;
class QPushButton;

namespace warplens::gui {

/// It lies across the top of the window whenever the server is being connected to, or is not connected.
class ConnectionBar : public QFrame {
  Q_OBJECT

 public:
  explicit ConnectionBar(Workspace& workspace);

  /// These keep the work that is open, whose files are then looked for on the other machine.
  void askForServer();
  void useThisComputer();

 private:
  void moveTo(const model::Remote& remote);
  void showState();

  Workspace* workspace_;
  EngineLink* engine_;
  QLabel* text_;
  QProgressBar* progress_;
  QPushButton* cancel_;
  QList<QPushButton*> remedies_;
  /// A connection that is made at once should not move the views.
  QTimer delay_;
};

/// Asks the user if that would stop an export.
bool mayMoveTo(const model::Remote& remote, Workspace& workspace, QWidget* window);

}  // namespace warplens::gui
