#pragma once

#include "app/gui/batch/batch_run.hpp"
#include "app/gui/session/workspace.hpp"
#include "widgets/chrome/banner.hpp"

class QLabel;
class QProgressBar;
class QPushButton;

namespace warplens::gui {

/// It starts a batch, shows its progress across the top of the window, and opens its tables.
class BatchBar : public QFrame {
  Q_OBJECT

 public:
  BatchBar(Workspace& workspace, widgets::Banner& banner);

  /// Asks which files the steps of that data are to be applied to.
  void ask(NodeId id);
  /// It is null unless a batch is under way.
  [[nodiscard]] BatchRun* run() const { return run_; }

 private:
  void showProgress(const QString& stage);
  void showPause(const QString& fault);
  void finish(const model::BatchTables& tables);
  void tellOfEnd(const model::BatchTables& tables);

  Workspace* workspace_;
  widgets::Banner* banner_;
  QLabel* activity_;
  QProgressBar* progress_;
  QPushButton* resume_;
  QPushButton* cancel_;
  BatchRun* run_ = nullptr;
};

}  // namespace warplens::gui
