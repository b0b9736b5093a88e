#pragma once

#include "app/gui/plots/step_view.hpp"
#include "widgets/plots/chart_plot.hpp"

namespace warplens::gui {

class Selector;

/// It draws a step's bars, lines, boxes or matrix, with the selected rows measured over them.
class ChartPanel : public StepView {
  Q_OBJECT

 public:
  ChartPanel(Workspace& workspace, NodeId step, Selector& selector);

  [[nodiscard]] QString title() const override;
  [[nodiscard]] Json state() const override;
  void restore(const Json& state) override;

 signals:
  /// Emitted when it needs more height than it did.
  void grown();
  /// Emitted for a click in a matrix of correlations.
  void pairChosen(const std::string& x, const std::string& y);

 protected:
  void refresh() override;

 private:
  void makeRoomForNames();
  void showSelected(std::vector<model::ChartCell> cells);
  void choosePairAt(QPointF pixel);
  [[nodiscard]] std::string conditionOf(const widgets::ChartPlot::Groups& groups) const;

  QLabel* heading_;
  widgets::ChartPlot* plot_;
  widgets::Legend* legend_;
  QAction* sideBySide_;
  widgets::Brush* brush_ = nullptr;
  std::optional<model::Key> shownKey_;
};

}  // namespace warplens::gui
