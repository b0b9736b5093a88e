#pragma once

#include <QTimer>
#include <QWidget>

#include "app/gui/work/session.hpp"

class QLabel;
class QPushButton;

namespace warplens::gui {

class ParameterForm;

/// The form and the figures of one step, under buttons for the other analyses of its data.
class StepPage : public QWidget {
  Q_OBJECT

 public:
  StepPage(Session& session, StepId step, QWidget* parent = nullptr);

  [[nodiscard]] StepId step() const { return step_; }
  [[nodiscard]] bool canExport() const;

 signals:
  void exportRequested();

 private:
  QWidget* makeSwitcher();
  QWidget* makeResultCard();
  void showStatus();
  void showFigures();

  Session* session_;
  StepId step_;
  ParameterForm* form_;
  QWidget* figures_;
  QLabel* problem_;
  QPushButton* runAgain_;
  QPushButton* export_;
  /// Runs from the last news of a step that is being computed.
  QTimer silence_;
};

}  // namespace warplens::gui
