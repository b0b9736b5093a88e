#pragma once

#include "app/gui/views/table_tab.hpp"
#include "app/gui/volume/volume_display.hpp"

namespace warplens::gui {

/// The table of a volume's objects, with views of the objects themselves among its plots.
class ObjectsTab : public TableTab {
  Q_OBJECT

 public:
  ObjectsTab(Session& session, SourceId source, VolumeDisplay& display, QWidget* parent);
};

}  // namespace warplens::gui
