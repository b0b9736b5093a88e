#pragma once

#include "app/gui/plots/selector.hpp"
#include "app/gui/plots/step_view.hpp"
#include "app/gui/session/workspace.hpp"
#include "app/gui/support/restorable.hpp"
#include "widgets/chrome/view_panel.hpp"

class QCheckBox;
class QComboBox;

namespace warplens::widgets {
class HistogramPlot;
}  // namespace warplens::widgets

namespace warplens::gui {

/// Draws a histogram step. Panning and zooming change that step's range, so the bins follow the mouse.
class HistogramPanel : public StepView {
  Q_OBJECT

 public:
  /// Takes over `plot`. A volume has no selector.
  HistogramPanel(Workspace& workspace, NodeId step, widgets::HistogramPlot* plot,
                 Selector* selector = nullptr);

  [[nodiscard]] QString title() const override;

  [[nodiscard]] Json state() const override;
  void restore(const Json& state) override;

 protected:
  /// Has the selected rows counted into the step's bins, and then shows both.
  void refresh() override;

 private:
  void link(Selector& selector);
  QComboBox* makeColumnBox();
  [[nodiscard]] const Json& parameter(model::Role role) const;
  void setParameter(model::Role role, const Json& value);
  void showCounts(model::LinkedHistogram counts);
  void addScaleActions();
  void followNavigation();

  const model::View* view_;
  widgets::HistogramPlot* plot_;
  widgets::Legend* legend_;
  QCheckBox* logarithmic_;
  widgets::Brush* brush_ = nullptr;
  /// These two are of what the plot shows.
  std::optional<model::Key> shownKey_;
  model::HistogramData shown_;
  /// The range that the last pan or zoom asked for.
  Json navigatedTo_;
};

}  // namespace warplens::gui
