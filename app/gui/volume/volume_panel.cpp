#include "app/gui/volume/volume_panel.hpp"

#include "app/gui/support/context_menu.hpp"
#include "app/gui/volume/voxel_menu.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::gui {

VolumePanel::VolumePanel(const QString& name, Workspace& workspace, VolumeDisplay& display)
    : ViewPanel(name), workspace_(&workspace), display_(&display) {}

std::vector<widgets::Legend::Entry> VolumePanel::caption() const {
  std::vector entries = legendEntries();
  if (!display_->warning().isEmpty()) entries.push_back({.text = display_->warning()});
  return entries;
}

void VolumePanel::invalidate() {
  stale_ = !isVisible();
  if (!stale_) refresh();
}

void VolumePanel::showMenu(QPoint global, const widgets::SliceView::Spot& spot) {
  showContextMenu(*this, global, [&](QMenu& entries) {
    addVoxelActions(entries, *workspace_, *display_, spot);
    entries.addSeparator();
    entries.addActions(actions());
    entries.addAction(widgets::icon("camera"), tr("Save as &Figure…"), this, &ViewPanel::figureRequested);
  });
}

void VolumePanel::showEvent(QShowEvent* /*event*/) {
  if (std::exchange(stale_, false)) refresh();
}

}  // namespace warplens::gui
