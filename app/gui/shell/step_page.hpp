#pragma once

#include <QTimer>
#include <QWidget>

#include "app/gui/work/outputs.hpp"

class QCheckBox;
class QLabel;
class QPushButton;

namespace warplens::gui {

class FigureList;
class IterationButtons;
class ParameterForm;

/// The form and the figures of one step.
class StepPage : public QWidget {
  Q_OBJECT

 public:
  StepPage(Session& session, StepId step, QWidget* parent = nullptr);

  [[nodiscard]] StepId step() const { return step_; }
  [[nodiscard]] bool canExport() const;

  /// Stops following the session, before the page is deleted.
  void detach();

 signals:
  void commandRequested();
  void exportRequested(const warplens::gui::Output& output);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  QWidget* makeHeading();
  QWidget* makeResultCard();
  QWidget* makeOutputMenu();
  void followTable();
  void showParameters();
  void showStatus();
  void showResult();

  Session* session_;
  StepId step_;
  const project::Analysis* analysis_;
  /// Null for a volume.
  const LiveTable* table_;
  ParameterForm* form_;
  QCheckBox* onlySelection_;
  FigureList* figures_;
  IterationButtons* iterations_ = nullptr;
  QLabel* notes_;
  QLabel* problem_;
  QPushButton* runAgain_;
  QWidget* outputs_;
  /// Runs from the last news of a step that is being computed.
  QTimer silence_;
};

}  // namespace warplens::gui
