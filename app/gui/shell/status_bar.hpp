#pragma once

#include <QStatusBar>
#include <QTimer>

#include "app/gui/session/workspace.hpp"

class QLabel;
class QProgressBar;
class QPushButton;

namespace warplens::gui {

/// The back end, what was done last, and the progress of work that lasts.
class StatusBar : public QStatusBar {
  Q_OBJECT

 public:
  explicit StatusBar(Workspace& workspace, QWidget* parent = nullptr);

  /// What was last done.
  void tell(const QString& text);

 signals:
  /// Emitted once for each server whose CPU computes, with what can be done about that.
  void advised(const QString& text);

 private:
  void showLink();
  void showProgress();
  void followTimes(const Workspace& workspace);
  void askForBackend();
  void showSelection(const LiveTable* table);

  Jobs* jobs_;
  QLabel* host_;
  QLabel* backend_;
  QLabel* roundTrip_;
  QLabel* activity_;
  QLabel* selected_;
  const LiveTable* shown_ = nullptr;
  QMetaObject::Connection selecting_;
  QLabel* lastDone_;
  QProgressBar* progress_;
  QPushButton* cancel_;
  std::optional<model::Remote> advised_;
  QTimer poll_;
  QTimer linkPoll_;
  Channel channel_;
};

}  // namespace warplens::gui
