#include "app/gui/volume/volume_panel.hpp"

#include <QPainter>

#include "widgets/chrome/theme.hpp"

namespace warplens::gui {

VolumePanel::VolumePanel(const QString& name, VolumeDisplay& display) : ViewPanel(name), display_(&display) {
  setWarning(display.warning());
  connect(display_, &VolumeDisplay::warningChanged, this, &ViewPanel::setWarning);
}

QImage VolumePanel::picture() const {
  const QImage view = ViewPanel::picture();
  const QSize size = view.deviceIndependentSize().toSize();
  widgets::Legend key;
  key.resize(size.width(), 1);
  key.setEntries(legend());

  QImage whole(QSize(size.width(), size.height() + key.height()) * view.devicePixelRatio(), view.format());
  whole.setDevicePixelRatio(view.devicePixelRatio());
  whole.fill(widgets::theme().surface);
  QPainter painter(&whole);
  painter.drawImage(0, 0, view);
  key.render(&painter, {0, size.height()}, {}, DrawChildren);
  return whole;
}

void VolumePanel::invalidate() {
  stale_ = !isVisible();
  if (!stale_) refresh();
}

void VolumePanel::showEvent(QShowEvent* /*event*/) {
  if (std::exchange(stale_, false)) refresh();
}

}  // namespace warplens::gui
