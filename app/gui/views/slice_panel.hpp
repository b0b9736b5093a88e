#pragma once

#include "app/gui/work/session.hpp"
#include "widgets/chrome/view_panel.hpp"
#include "widgets/volume/slice_layout.hpp"

class QLabel;
class QSlider;

namespace warplens::widgets {
class Legend;
class SliceView;
}  // namespace warplens::widgets

namespace warplens::gui {

/// Feeds a SliceView from a volume and a mask that stay on the device.
class SlicePanel : public widgets::ViewPanel {
  Q_OBJECT

 public:
  /// `window` spans black to white.
  SlicePanel(Session& session, Volume volume, Interval window, const widgets::SliceLayout& layout);

  /// `hasGrey` if the mask leaves voxels undecided.
  void setMask(Volume mask, bool hasGrey);

 private:
  void refresh();

  Volume volume_;
  std::optional<Volume> mask_;
  Interval window_;
  SlicePlane plane_;
  /// Whose values the view has, so that dragging a threshold fetches only the mask.
  std::optional<Index> shownPosition_;
  QSlider* slider_;
  QLabel* position_;
  widgets::SliceView* view_;
  widgets::Legend* legend_;
  Channel channel_;
};

}  // namespace warplens::gui
