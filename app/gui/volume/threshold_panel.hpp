#pragma once

#include "app/gui/views/histogram_panel.hpp"
#include "app/gui/volume/volume_display.hpp"
#include "app/project/suggest_thresholds.hpp"

namespace warplens::widgets {
class ThresholdPlot;
}  // namespace warplens::widgets

namespace warplens::gui {

/// A volume's histogram, which carries the handles of its hysteresis and suggests where to put them.
class ThresholdPanel : public HistogramPanel {
  Q_OBJECT

 public:
  /// Takes over `plot`.
  ThresholdPanel(Session& session, StepId histogram, widgets::ThresholdPlot* plot,
                 const VolumeDisplay& display);

 private:
  void addSuggestions();
  /// With no recipe, they are fitted.
  void suggest(std::optional<project::ThresholdRecipe> recipe);
  void setThresholds(Interval thresholds);

  Session* session_;
  SourceId source_;
  bool dark_ = false;
  Channel channel_;
};

}  // namespace warplens::gui
