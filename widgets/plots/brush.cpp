#include "widgets/plots/brush.hpp"

#include "widgets/chrome/theme.hpp"
#include "widgets/plots/plot.hpp"

namespace warplens::widgets {
namespace {

constexpr double clickReach = 4;

/// Douglas and Peucker's method. Every corner costs a test for every row, so few are kept.
void simplify(const QPolygonF& path, qsizetype first, qsizetype last, QPolygonF& kept) {
  constexpr double tolerance = 1.5;
  const QPointF chord = path[last] - path[first];
  const double squaredLength = std::max(QPointF::dotProduct(chord, chord), 1e-9);
  qsizetype farthest = first;
  double greatest = tolerance;
  for (qsizetype i = first + 1; i < last; ++i) {
    const double along =
        std::clamp(QPointF::dotProduct(path[i] - path[first], chord) / squaredLength, 0.0, 1.0);
    if (const double distance = QLineF(path[i], path[first] + along * chord).length(); distance > greatest) {
      greatest = distance;
      farthest = i;
    }
  }
  if (farthest == first) {
    kept << path[last];
    return;
  }
  simplify(path, first, farthest, kept);
  simplify(path, farthest, last, kept);
}

}  // namespace

Brush::Brush(Plot* plot) : QObject(plot), plot_(plot) {
  plot->installEventFilter(this);
  plot->addPainter("axes", [this](QPainter& painter) { paint(painter); });
}

void Brush::setTool(Tool tool) {
  tool_ = tool;
}

void Brush::clear() {
  if (region_.corners.isEmpty()) return;
  region_ = {};
  plot_->update();
}

bool Brush::eventFilter(QObject* /*watched*/, QEvent* event) {
  const auto* mouse = dynamic_cast<const QMouseEvent*>(event);
  if (mouse == nullptr) return false;
  if (event->type() == QEvent::MouseMove) return drag(*mouse);
  if (mouse->button() != Qt::LeftButton) return false;
  if (event->type() == QEvent::MouseButtonDblClick) emit clickRetracted();
  if (event->type() == QEvent::MouseButtonRelease) return release(*mouse);
  return event->type() == QEvent::MouseButtonPress && press(*mouse);
}

Brush::Gesture Brush::gestureAt(QPointF pixel, Qt::KeyboardModifiers modifiers) const {
  if (tool_ == Tool::pan && !modifiers.testFlag(Qt::ShiftModifier)) return Gesture::pan;
  if (!modifiers.testFlag(Qt::ControlModifier) && outline().containsPoint(pixel, Qt::OddEvenFill))
    return Gesture::move;
  return tool_ == Tool::lasso && plot_->pansVertically() ? Gesture::lasso : Gesture::box;
}

bool Brush::press(const QMouseEvent& event) {
  pressedAt_ = event.position();
  gesture_ = gestureAt(pressedAt_, event.modifiers());
  dragging_ = false;
  pixels_ = gesture_ == Gesture::move ? cornerPixels() : QPolygonF{pressedAt_};
  return gesture_ != Gesture::pan;
}

bool Brush::drag(const QMouseEvent& event) {
  const QPointF pixel = event.position();
  if (gesture_ == Gesture::none) {
    const Gesture next = gestureAt(pixel, event.modifiers());
    const Qt::CursorShape drawing = next == Gesture::move ? Qt::SizeAllCursor : Qt::CrossCursor;
    plot_->setCursor(next == Gesture::pan ? Qt::ArrowCursor : drawing);
    return false;
  }
  if (!dragging_ && QLineF(pixel, pressedAt_).length() < clickReach) return true;
  if (!std::exchange(dragging_, true) && (gesture_ == Gesture::box || gesture_ == Gesture::lasso))
    emit started(event.modifiers());

  if (gesture_ == Gesture::box) setCornerPixels({pressedAt_, pixel});
  if (gesture_ == Gesture::move) setCornerPixels(pixels_.translated(pixel - pressedAt_));
  if (gesture_ == Gesture::lasso) {
    pixels_ << pixel;
    QPolygonF kept{pressedAt_};
    simplify(pixels_, 0, pixels_.size() - 1, kept);
    if (kept.size() > 2) setCornerPixels(kept);
  }
  return gesture_ != Gesture::pan;
}

bool Brush::release(const QMouseEvent& event) {
  const Gesture ended = std::exchange(gesture_, Gesture::none);
  if (ended != Gesture::none && !dragging_ && plot_->axisRect()->rect().contains(event.pos()))
    emit clicked(event.position(), event.modifiers());
  return ended != Gesture::none && ended != Gesture::pan;
}

QPolygonF Brush::cornerPixels() const {
  QPolygonF pixels;
  for (const QPointF corner : region_.corners) pixels << plot_->toPixel(corner);
  return pixels;
}

void Brush::setCornerPixels(const QPolygonF& pixels) {
  region_ = {};
  for (const QPointF pixel : pixels) {
    region_.corners << plot_->toPosition(pixel);
    region_.pixelSizes << plot_->toPosition(pixel + QPointF(1, -1)) - region_.corners.back();
  }
  plot_->update();
  emit regionChanged(region_);
}

QPolygonF Brush::outline() const {
  if (!region_.isBox()) return cornerPixels();
  const QRectF area = plot_->axisRect()->rect().adjusted(-2, -2, 2, 2);
  QRectF box = cornerPixels().boundingRect();
  if (!plot_->pansVertically()) box = {box.left(), area.top(), box.width(), area.height()};
  return box.intersected(area);
}

void Brush::paint(QPainter& painter) const {
  QColor fill = theme().accent;
  fill.setAlphaF(0.07F);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(theme().link, 1.3));
  painter.setBrush(fill);
  painter.drawPolygon(outline());
}

}  // namespace warplens::widgets
