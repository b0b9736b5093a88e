#pragma once

#include "app/gui/details/pages_panel.hpp"

namespace warplens::gui {

class Selector;

/// Under a table's views: its rows, its summary, and the pages of one analysis.
class DetailsPanel : public PagesPanel {
  Q_OBJECT

 public:
  DetailsPanel(Session& session, SourceId source, Selector& selector);

  /// Replaces the pages of the step before, and brings up the first.
  void showStep(std::optional<StepId> step);
  [[nodiscard]] std::optional<StepId> step() const { return step_; }

 signals:
  /// The user wants to see these clusters on the principal components.
  void projectionRequested(warplens::project::StepId clustering);

 private:
  void addPagesOf(const project::Step& step);

  void takeTemplateFrom(Index row);
  void showWarning();

  Session* session_;
  SourceId source_;
  Selector* selector_;
  std::optional<StepId> step_;
};

}  // namespace warplens::gui
