#pragma once

#include <QTimer>
#include <QWidget>

#include "app/gui/session/outputs.hpp"

class QCheckBox;
class QLabel;
class QPushButton;

namespace warplens::gui {

class HeadlineList;
class IterationButtons;
class OtherTableBox;
class ParameterForm;

/// The form and the headlines of one step.
class StepPage : public QWidget {
  Q_OBJECT

 public:
  StepPage(Workspace& workspace, NodeId step, QWidget* parent = nullptr);

  [[nodiscard]] NodeId step() const { return step_; }
  [[nodiscard]] bool canExport() const;
  /// The form has the fields of the step's feeders too, so another page is needed when those change.
  [[nodiscard]] bool hasOtherFeeders() const { return workspace_->document().feedersOf(step_) != feeders_; }

  /// Stops following the workspace, before the page is deleted.
  void detach();

 signals:
  void commandRequested();
  void figureRequested(warplens::model::NodeId chart);
  void exportRequested(const warplens::gui::Output& output);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  [[nodiscard]] DataKind kind() const { return table_ != nullptr ? DataKind::table : DataKind::volume; }
  QWidget* makeHeading();
  QWidget* makeResultCard();
  QWidget* makeOutputMenu();
  void followTable();
  void offerColumns();
  QWidget* makeTrialNotice();
  void showParameters();
  void showStatus();
  void showResult();

  Workspace* workspace_;
  NodeId step_;
  const model::Descriptor* analysis_;
  std::vector<NodeId> feeders_;
  /// Null for a volume.
  const LiveTable* table_;
  ParameterForm* form_;
  QCheckBox* onlySelection_;
  QCheckBox* inPlace_;
  /// It is null unless the step reads a second table.
  OtherTableBox* otherTable_ = nullptr;
  HeadlineList* headlines_;
  IterationButtons* iterations_ = nullptr;
  QLabel* notes_;
  QLabel* problem_;
  QPushButton* runAgain_;
  QWidget* outputs_;
  /// Runs from the last news of a step that is being computed.
  QTimer silence_;
};

}  // namespace warplens::gui
