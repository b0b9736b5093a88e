#pragma once

#include "app/gui/views/data_tab.hpp"

namespace warplens::widgets {
class ThresholdPlot;
}  // namespace warplens::widgets

namespace warplens::gui {

class SlicePanel;

/// Three slices with the segmentation on them, over the histogram that carries its thresholds.
class VolumeTab : public DataTab {
  Q_OBJECT

 public:
  VolumeTab(Session& session, SourceId source);

 protected:
  void stepAdded(const project::Step& step) override;
  void statusChanged(const project::Step& step) override;
  void resultChanged(const project::Step& step, const project::Result& result) override;

 private:
  void setThresholds(Interval thresholds);

  std::vector<SlicePanel*> slices_;
  QSplitter* rows_ = nullptr;
  widgets::ThresholdPlot* plot_ = nullptr;
};

}  // namespace warplens::gui
