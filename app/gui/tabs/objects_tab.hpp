#pragma once

#include "app/gui/tabs/table_tab.hpp"
#include "app/gui/volume/volume_display.hpp"
#include "widgets/volume/slice_layout.hpp"

namespace warplens::gui {

/// The table of a volume's objects, with views of the objects themselves among its plots.
class ObjectsTab : public TableTab {
  Q_OBJECT

 public:
  ObjectsTab(Workspace& workspace, NodeId source, VolumeDisplay& display, QWidget* parent);

 protected:
  widgets::ViewPanel* viewFor(const Json& state) override;

 private:
  widgets::ViewPanel* addScene();
  widgets::ViewPanel* addSlice(const widgets::SliceLayout& layout);

  VolumeDisplay* display_;
};

}  // namespace warplens::gui
