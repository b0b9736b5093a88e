#pragma once

#include "app/gui/work/session.hpp"
#include "widgets/chrome/view_panel.hpp"

class QStackedWidget;
class QTabBar;

namespace warplens::gui {

class DetailPage;
class Selector;

/// Under a table's views: its rows, its summary, and the pages of one analysis.
class DetailsPanel : public widgets::ViewPanel {
  Q_OBJECT

 public:
  DetailsPanel(Session& session, SourceId source, Selector& selector);

  /// Replaces the pages of the step before, and brings up the first.
  void showStep(std::optional<StepId> step);
  [[nodiscard]] std::optional<StepId> step() const { return step_; }

  /// The page's text, if it has any.
  void copy() const override;

 signals:
  /// The user wants to see these clusters on the principal components.
  void projectionRequested(warplens::project::StepId clustering);

 private:
  void addPage(DetailPage* page);
  void addPagesOf(const project::Step& step);
  [[nodiscard]] DetailPage* page(int index) const;
  void bringUp(int index);
  void takeTemplateFrom(Index row);
  void showWarning();

  Session* session_;
  SourceId source_;
  Selector* selector_;
  std::optional<StepId> step_;
  QTabBar* tabs_;
  QStackedWidget* headers_;
  QStackedWidget* pages_;
};

}  // namespace warplens::gui
