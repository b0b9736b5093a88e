#pragma once

#include "app/gui/volume/volume_display.hpp"
#include "app/model/lines.hpp"

namespace warplens::gui {

/// Has a display show the channel that the active step works on, or that the user has chosen since. Values of
/// another scale, such as another channel's or those left by a background subtraction, get their own
/// contrast.
class ChannelFeed : public QObject {
  Q_OBJECT

 public:
  ChannelFeed(Workspace& workspace, NodeId volume, VolumeDisplay& display);

 private:
  using Scale = model::ValueScale;

  struct Known {
    model::Contrast automatic;
    Interval window;
  };

  /// Gives the first node of each channel that has been computed.
  [[nodiscard]] std::vector<NodeId> channels() const;
  [[nodiscard]] NodeId latestOf(NodeId channel) const;
  [[nodiscard]] Scale scaleOf(NodeId channel) const;
  /// Unless `insists`, a channel that the user has chosen stays while the step keeps its own.
  void followStep(NodeId source, bool insists);
  void follow();
  void findContrast(NodeId channel);

  Workspace* workspace_;
  NodeId volume_;
  VolumeDisplay* display_;
  /// These are the channel of the active step, and the one that is to be shown.
  NodeId ofStep_;
  NodeId chosen_;
  Scale shown_;
  std::map<Scale, Known> known_;
  Channel asking_;
};

}  // namespace warplens::gui
