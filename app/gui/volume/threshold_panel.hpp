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
  void showThresholdsOf(NodeId id);
  void addSuggestions();
  /// With no recipe, they are fitted.
  void suggest(std::optional<model::ThresholdRecipe> recipe);
  void setThresholds(Interval thresholds);

  Workspace* workspace_;
  NodeId source_;
  widgets::ThresholdPlot* plot_;
  bool dark_ = false;
  Channel channel_;
};

}  // namespace warplens::gui
