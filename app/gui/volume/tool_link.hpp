#pragma once

#include "app/gui/volume/volume_display.hpp"

namespace warplens::gui {

/// Gives a display the tool of the active step, and has what is done with it set that step's parameters.
class ToolLink : public QObject {
  Q_OBJECT

 public:
  ToolLink(Workspace& workspace, NodeId volume, VolumeDisplay& display);

 private:
  void follow();
  void followRegion(const model::RegionData& region);
  void followStrokes();
  void followRuler(const model::ResultInfo& result);
  /// Gives the display's tool. One of another type, or of another step, is replaced and then passed to
  /// `link`.
  template <class Tool, class Link>
  Tool& toolOfType(const Link& link);
  [[nodiscard]] const Json& parameter(model::Role role) const;
  void setParameters(const Json& changes);
  void takeSolid(const Solid& solid);
  void takeOutline(const Stroke& outline);

  Workspace* workspace_;
  NodeId volume_;
  VolumeDisplay* display_;
  /// These are of the tool, and the view is null if there is none.
  NodeId step_{};
  const model::View* view_ = nullptr;
};

}  // namespace warplens::gui
