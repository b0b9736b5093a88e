#pragma once

#include "app/gui/session/workspace.hpp"
#include "widgets/chrome/view_panel.hpp"

namespace warplens::gui {

/// Asks how and where, and saves the view as a figure, or a run of its slices.
void saveFigure(Workspace& workspace, widgets::ViewPanel& view, const QString& suggestedStem);

}  // namespace warplens::gui
