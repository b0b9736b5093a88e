#include "app/gui/volume/volume_panel.hpp"

namespace warplens::gui {

VolumePanel::VolumePanel(const QString& name, VolumeDisplay& display) : ViewPanel(name), display_(&display) {
  setWarning(display.warning());
  connect(display_, &VolumeDisplay::warningChanged, this, &ViewPanel::setWarning);
}

void VolumePanel::invalidate() {
  stale_ = !isVisible();
  if (!stale_) refresh();
}

void VolumePanel::showEvent(QShowEvent* /*event*/) {
  if (std::exchange(stale_, false)) refresh();
}

}  // namespace warplens::gui
