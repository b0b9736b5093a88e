#pragma once

#include <QWidget>

#include "app/gui/session/outputs.hpp"

class QGridLayout;
class QToolButton;

namespace warplens::gui {

class StepPage;

/// The buttons for the analyses of the active source, over the page of its active step.
class AnalysisPanel : public QWidget {
  Q_OBJECT

 public:
  explicit AnalysisPanel(Workspace& workspace, QWidget* parent = nullptr);

  /// Null if the source has no step.
  [[nodiscard]] StepPage* page() const { return page_; }

 signals:
  void commandRequested();
  void figureRequested(warplens::model::NodeId chart);
  void exportRequested(const warplens::gui::Output& output);

 private:
  void showSource(NodeId source);
  void arrangeButtons();
  void dropPage();

  Workspace* workspace_;
  NodeId source_{};
  QGridLayout* switcher_;
  QToolButton* addStep_;
  std::map<std::string, QToolButton*> buttons_;
  StepPage* page_ = nullptr;
};

}  // namespace warplens::gui
