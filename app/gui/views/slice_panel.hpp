#pragma once

#include "app/gui/work/session.hpp"
#include "widgets/chrome/view_panel.hpp"
#include "widgets/volume/slice_layout.hpp"

class QLabel;
class QSlider;

namespace warplens::widgets {
class SliceView;
}  // namespace warplens::widgets

namespace warplens::gui {

/// Feeds a SliceView from a volume and a mask that stay on the device.
class SlicePanel : public widgets::ViewPanel {
  Q_OBJECT

 public:
  /// `window` spans black to white.
  SlicePanel(Session& session, Volume volume, Interval window, const widgets::SliceLayout& layout);

  void setMask(Volume mask);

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
  Channel channel_;
};

}  // namespace warplens::gui
