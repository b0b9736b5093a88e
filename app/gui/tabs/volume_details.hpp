#pragma once

#include "app/gui/details/pages_panel.hpp"
#include "app/gui/volume/volume_display.hpp"

namespace warplens::gui {

/// Beside a volume's histogram: the profile of its foreground, its clusters and the rows of its objects.
class VolumeDetails : public PagesPanel {
  Q_OBJECT

 public:
  VolumeDetails(Workspace& workspace, NodeId volume, VolumeDisplay& display);

 private:
  void addPageOf(NodeId step);
  void addObjects(NodeId objects);
  void add(NodeId step, DetailPage* page);
  void remove(NodeId step);
  void followActiveStep();
  void showWarning();

  Workspace* workspace_;
  NodeId volume_;
  VolumeDisplay* display_;
  std::multimap<NodeId, DetailPage*> pages_;
  /// It is the page that the active step has brought up.
  QPointer<DetailPage> first_;
};

}  // namespace warplens::gui
