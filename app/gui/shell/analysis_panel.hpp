#pragma once

#include <QWidget>

#include "app/gui/work/outputs.hpp"

class QGridLayout;
class QToolButton;

namespace warplens::gui {

class StepPage;

/// A button for each analysis of the active source, over the page of its active step.
class AnalysisPanel : public QWidget {
  Q_OBJECT

 public:
  explicit AnalysisPanel(Session& session, QWidget* parent = nullptr);

  /// Null if the source has no step.
  [[nodiscard]] StepPage* page() const { return page_; }

 signals:
  void commandRequested();
  void exportRequested(const warplens::gui::Output& output);

 private:
  void showSource(SourceId source);
  void arrangeButtons();
  void dropPage();

  Session* session_;
  SourceId source_{};
  QGridLayout* switcher_;
  std::map<std::string, QToolButton*> buttons_;
  StepPage* page_ = nullptr;
};

}  // namespace warplens::gui
