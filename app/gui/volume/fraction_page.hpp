#pragma once

#include "app/gui/details/detail_page.hpp"
#include "app/gui/volume/volume_display.hpp"

class QComboBox;

namespace warplens::widgets {
class CurvePlot;
}  // namespace warplens::widgets

namespace warplens::gui {

/// The foreground's share of each slice along one axis. A click moves the crosshair to that slice.
class FractionPage : public ResultPage {
  Q_OBJECT

 public:
  FractionPage(const PageContext& context, VolumeDisplay& display);

 protected:
  void showResult(const model::ResultInfo& result) override;

 private:
  void showCurve();
  void showMark();

  VolumeDisplay* display_;
  QComboBox* axis_;
  widgets::CurvePlot* plot_;
  model::SliceFractions fractions_;
  Channel channel_;
};

}  // namespace warplens::gui
