#pragma once

#include "app/gui/volume/volume_display.hpp"
#include "widgets/volume/slice_view.hpp"

class QMenu;

namespace warplens::gui {

/// Adds what a right click on a slice or on the 3D view offers. The spot may be empty.
void addVoxelActions(QMenu& menu, Workspace& workspace, VolumeDisplay& display,
                     const widgets::SliceView::Spot& spot);

}  // namespace warplens::gui
