#include "widgets/volume/slice_view.hpp"

#include <QMouseEvent>
#include <algorithm>
#include <cmath>

#include "compute/core/format.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/volume/annotations.hpp"
#include "widgets/volume/slice_canvas.hpp"

namespace warplens::widgets {
namespace {

constexpr double zoomStep = 1.25;

}  // namespace

SliceView::SliceView(const Shape& shape, const Geometry& geometry, SliceLayout layout, QWidget* parent)
    : QWidget(parent),
      layout_(std::move(layout)),
      unit_(geometry.hasUnit() || geometry.spacing == Geometry{}.spacing ? geometry.unit : "units"),
      voxels_(static_cast<double>(shape.at(layout_.plane.across)),
              static_cast<double>(shape.at(layout_.plane.up))),
      voxelSize_(geometry.spacing.at(layout_.plane.across) * (layout_.flipAcross ? -1 : 1),
                 geometry.spacing.at(layout_.plane.up) * (layout_.flipUp ? -1 : 1)),
      canvas_(new SliceCanvas(voxelSize_, this)),
      overlay_(new QWidget(this)) {
  setAccessibleName(tr("%1 slice").arg(toQt(layout_.title)));
  setMinimumSize(120, 90);
  setFocusPolicy(Qt::StrongFocus);
  setMouseTracking(true);
  overlay_->setAttribute(Qt::WA_TransparentForMouseEvents);
  overlay_->installEventFilter(this);
  resetView();
}

void SliceView::setSlice(Index position, std::optional<Slice> values, Interval window,
                         const std::optional<Slice>& mask) {
  position_ = position;
  if (values) {
    values_ = std::move(*values);
    canvas_->setValues(values_, window);
  }
  if (mask) canvas_->setMask(*mask);
  redraw();
}

double SliceView::unitsPerPixel() const {
  return std::max(std::abs(voxels_.width() * voxelSize_.x()) / width(),
                  std::abs(voxels_.height() * voxelSize_.y()) / height()) /
         zoom_;
}

QPointF SliceView::toScene(QPointF pixel) const {
  return center_ + QPointF(pixel.x() - width() / 2.0, height() / 2.0 - pixel.y()) * unitsPerPixel();
}

QPointF SliceView::toPixel(Index across, Index up) const {
  const QPointF scene(static_cast<double>(across) * voxelSize_.x(), static_cast<double>(up) * voxelSize_.y());
  const QPointF offset = (scene - center_) / unitsPerPixel();
  return {width() / 2.0 + offset.x(), height() / 2.0 - offset.y()};
}

QString SliceView::readout() const {
  if (!pointer_) return {};
  const QPointF scene = toScene(*pointer_);
  const Index across = std::llround(scene.x() / voxelSize_.x());
  const Index up = std::llround(scene.y() / voxelSize_.y());
  if (across < 0 || across >= values_.width || up < 0 || up >= values_.height) return {};

  Shape voxel{position_, position_, position_};
  voxel.at(layout_.plane.across) = across;
  voxel.at(layout_.plane.up) = up;
  const float value = values_.values[up * values_.width + across];
  return QString("%1, %2, %3\n").arg(voxel[0]).arg(voxel[1]).arg(voxel[2]) +
         (std::isnan(value) ? tr("missing") : toQt(formatNumber(value)));
}

void SliceView::zoomAt(QPointF pixel, double factor) {
  const QPointF before = toScene(pixel);
  zoom_ = std::clamp(zoom_ * factor, 0.5, 500.0);
  center_ += before - toScene(pixel);
  redraw();
}

void SliceView::resetView() {
  zoom_ = 1;
  center_ = QPointF((voxels_.width() - 1) * voxelSize_.x(), (voxels_.height() - 1) * voxelSize_.y()) / 2;
  redraw();
}

void SliceView::redraw() {
  canvas_->lookAt(center_, unitsPerPixel() * height());
  overlay_->update();
}

bool SliceView::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() != QEvent::Paint) return false;
  QPainter painter(overlay_);
  paintAnnotations(painter, rect(), {layout_.letters, unitsPerPixel(), unit_, readout()});
  return true;
}

void SliceView::resizeEvent(QResizeEvent* /*event*/) {
  canvas_->setGeometry(rect());
  overlay_->setGeometry(rect());
  redraw();
}

void SliceView::wheelEvent(QWheelEvent* event) {
  const int turn = event->angleDelta().y();
  if (event->modifiers().testFlag(Qt::ControlModifier)) {
    zoomAt(event->position(), std::pow(zoomStep, turn / double{QWheelEvent::DefaultDeltasPerStep}));
    return;
  }
  // A touchpad sends many small turns.
  const auto [steps, remainder] = std::div(wheelRemainder_ + turn, QWheelEvent::DefaultDeltasPerStep);
  wheelRemainder_ = remainder;
  if (steps != 0) emit stepped(steps);
}

void SliceView::keyPressEvent(QKeyEvent* event) {
  switch (event->key()) {
    case Qt::Key_Up: emit stepped(1); break;
    case Qt::Key_Down: emit stepped(-1); break;
    case Qt::Key_PageUp: emit stepped(10); break;
    case Qt::Key_PageDown: emit stepped(-10); break;
    case Qt::Key_Plus:
    case Qt::Key_Equal: zoomAt(rect().center(), zoomStep); break;
    case Qt::Key_Minus: zoomAt(rect().center(), 1 / zoomStep); break;
    case Qt::Key_Home: resetView(); break;
    default: QWidget::keyPressEvent(event);
  }
}

void SliceView::mousePressEvent(QMouseEvent* event) {
  pointer_ = event->position();
}

void SliceView::mouseMoveEvent(QMouseEvent* event) {
  const std::optional<QPointF> before = std::exchange(pointer_, event->position());
  if (event->buttons() != Qt::NoButton && before) {
    center_ += toScene(*before) - toScene(event->position());
    redraw();
  }
  overlay_->update();
}

void SliceView::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
  resetView();
}

void SliceView::leaveEvent(QEvent* /*event*/) {
  pointer_.reset();
  overlay_->update();
}

}  // namespace warplens::widgets
