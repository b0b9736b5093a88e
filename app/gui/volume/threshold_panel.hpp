#pragma once

#include "app/gui/plots/histogram_panel.hpp"
#include "app/gui/volume/volume_display.hpp"

namespace warplens::widgets {
class ThresholdPlot;
}  // namespace warplens::widgets

namespace warplens::gui {

/// A volume's histogram, which carries the handles of its hysteresis and suggests where to put them.
class ThresholdPanel : public HistogramPanel {
  Q_OBJECT

 public:
  /// Takes over `plot`.
  ThresholdPanel(Workspace& workspace, NodeId histogram, widgets::ThresholdPlot* plot,
                 const VolumeDisplay& display);

  void detach() override;

 private:
  /// Gives the step whose thresholds it carries.
  [[nodiscard]] std::optional<NodeId> thresholder() const;
  void followThresholder();
  void showThresholds();
  void addSuggestions();
  /// With no recipe, they are fitted.
  void suggest(std::optional<model::ThresholdRecipe> recipe);
  void takeThresholds(Interval thresholds);

  Workspace* workspace_;
  NodeId source_;
  widgets::ThresholdPlot* plot_;
  bool dark_ = false;
  Channel channel_;
};

/// Sets both thresholds of a step that has them, and brings it up.
void setThresholds(Workspace& workspace, NodeId step, Interval thresholds);

}  // namespace warplens::gui
