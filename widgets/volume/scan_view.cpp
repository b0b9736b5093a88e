#include "widgets/volume/scan_view.hpp"

#include <QMouseEvent>
#include <cmath>

namespace warplens::widgets {

ScanView::ScanView(QWidget* parent) : QWidget(parent) {
  setMinimumSize(120, 60);
  setFocusPolicy(Qt::StrongFocus);
  setMouseTracking(true);
}

QPoint ScanView::arrowOf(const QKeyEvent& event) {
  switch (event.key()) {
    case Qt::Key_Left: return {-1, 0};
    case Qt::Key_Right: return {1, 0};
    case Qt::Key_Up: return {0, -1};
    case Qt::Key_Down: return {0, 1};
    default: return {};
  }
}

void ScanView::mousePressEvent(QMouseEvent* event) {
  pointer_ = click_ = event->position();
  pressed(*event);
}

void ScanView::mouseMoveEvent(QMouseEvent* event) {
  constexpr double tremor = 3;
  if (click_ && (event->position() - *click_).manhattanLength() <= tremor) return;
  click_.reset();
  const std::optional<QPointF> before = std::exchange(pointer_, event->position());
  if (event->buttons() != Qt::NoButton && before) {
    dragged(*before, *event);
  } else {
    hovered();
  }
}

void ScanView::mouseReleaseEvent(QMouseEvent* event) {
  const bool isClick = std::exchange(click_, std::nullopt).has_value();
  if (isClick && event->button() == Qt::LeftButton) clicked(event->position(), event->modifiers());
  released();
  if (isClick && event->button() == Qt::RightButton) menuAsked(event->position());
}

// The right button drags too, so its menu waits for the release.
void ScanView::contextMenuEvent(QContextMenuEvent* event) {
  if (event->reason() != QContextMenuEvent::Mouse) menuAsked(std::nullopt);
}

void ScanView::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
  resetView();
}

void ScanView::wheelEvent(QWheelEvent* event) {
  zoomAt(event->position(),
         std::pow(zoomStep, event->angleDelta().y() / double{QWheelEvent::DefaultDeltasPerStep}));
}

void ScanView::keyPressEvent(QKeyEvent* event) {
  switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal: zoomAt(QRectF(rect()).center(), zoomStep); break;
    case Qt::Key_Minus: zoomAt(QRectF(rect()).center(), 1 / zoomStep); break;
    case Qt::Key_Home: resetView(); break;
    default: QWidget::keyPressEvent(event);
  }
}

void ScanView::leaveEvent(QEvent* /*event*/) {
  pointer_.reset();
  hovered();
}

}  // namespace warplens::widgets
