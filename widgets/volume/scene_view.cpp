#include "widgets/volume/scene_view.hpp"

#include <QGuiApplication>
#include <QMouseEvent>
#include <cmath>

#include "widgets/chrome/labels.hpp"
#include "widgets/volume/annotations.hpp"
#include "widgets/volume/scene_canvas.hpp"
#include "widgets/volume/slice_layout.hpp"

namespace warplens::widgets {
namespace {

/// What a frame may take while the view moves, and once it has come to rest.
constexpr double movingMilliseconds = 45;
constexpr double restingMilliseconds = 600;

}  // namespace

SceneView::SceneView(QWidget* parent)
    : ScanView(parent), canvas_(new SceneCanvas(this)), overlay_(new QWidget(this)) {
  setAccessibleName(tr("3D view"));
  overlay_->setAttribute(Qt::WA_TransparentForMouseEvents);
  overlay_->installEventFilter(this);
  nextFrame_.setSingleShot(true);
  connect(&nextFrame_, &QTimer::timeout, this, [this] {
    if (canvas_->aim(camera_, movingMilliseconds)) rest_.start();
    canvas_->draw();
    overlay_->update();
  });
  rest_.setInterval(150);
  connect(&rest_, &QTimer::timeout, this, [this] {
    if (QGuiApplication::mouseButtons() == Qt::NoButton) drawFully();
  });
}

void SceneView::setModel(std::shared_ptr<const SceneModel> model, const std::optional<Shape>& planes) {
  const SceneModel* before = canvas_->model();
  if (before == nullptr || before->geometry() != model->geometry() || camera_.box() != model->reduced().box)
    camera_.frame(model->reduced().box, model->geometry());
  planes_ = planes;
  model->setPlanes(planes);
  canvas_->setModel(std::move(model));
  drawFully();
}

void SceneView::setStatus(const QString& text, bool retriable) {
  retriable_ = retriable;
  if (text == accessibleDescription()) return;
  setAccessibleDescription(text);
  overlay_->update();
}

void SceneView::setCrosshair(const std::optional<Shape>& voxel) {
  if (std::exchange(crosshair_, voxel) != voxel) overlay_->update();
}

void SceneView::setPlanes(const std::optional<Shape>& voxel) {
  if (std::exchange(planes_, voxel) == voxel || canvas_->model() == nullptr) return;
  canvas_->model()->setPlanes(voxel);
  drawFully();
}

// Mouse moves that have queued up are taken before the next frame.
void SceneView::drawQuickly() {
  rest_.stop();
  nextFrame_.start(0);
}

void SceneView::drawFully() {
  rest_.stop();
  nextFrame_.stop();
  canvas_->aim(camera_, restingMilliseconds);
  canvas_->draw();
  overlay_->update();
}

void SceneView::clicked(QPointF pixel, Qt::KeyboardModifiers modifiers) {
  if (retriable_) {
    emit retryRequested();
  } else if (canvas_->model() != nullptr) {
    emit picked(camera_.rayThrough(pixel), modifiers);
  }
}

void SceneView::dragged(QPointF from, const QMouseEvent& event) {
  steer(event.position() - from,
        event.buttons() != Qt::LeftButton || event.modifiers().testFlag(Qt::ShiftModifier));
}

void SceneView::steer(QPointF pixels, bool pans) {
  constexpr double degreesPerPixel = 0.5;
  if (pans) {
    camera_.pan(pixels);
  } else {
    camera_.turn(pixels * degreesPerPixel);
  }
  drawQuickly();
}

void SceneView::zoomAt(QPointF pixel, double factor) {
  camera_.zoomAt(pixel, factor);
  drawQuickly();
}

void SceneView::resetView() {
  camera_.reset();
  drawQuickly();
}

void SceneView::keyPressEvent(QKeyEvent* event) {
  if (const QPoint arrow = arrowOf(*event); !arrow.isNull()) {
    steer(arrow * 20, event->modifiers().testFlag(Qt::ShiftModifier));
  } else {
    ScanView::keyPressEvent(event);
  }
}

void SceneView::resizeEvent(QResizeEvent* /*event*/) {
  camera_.resize(size());
  // The canvas draws itself when it is resized.
  if (canvas_->aim(camera_, movingMilliseconds)) rest_.start();
  canvas_->setGeometry(rect());
  overlay_->setGeometry(rect());
}

bool SceneView::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() != QEvent::Paint) return false;
  QPainter painter(overlay_);
  paintNote(painter, rect(), Qt::AlignRight | Qt::AlignTop, accessibleDescription());
  if (canvas_->model() == nullptr) return true;
  painter.setRenderHint(QPainter::Antialiasing);
  paintFrame(painter);
  paintAxes(painter);
  paintScaleBar(painter, rect(), camera_.unitsPerPixel(), canvas_->model()->geometry().lengthUnit());
  if (const Index step = std::ranges::max(canvas_->model()->reduced().step); step > 1)
    paintNote(painter, rect(), Qt::AlignLeft | Qt::AlignTop, tr("Reduced %1×").arg(step));
  return true;
}

void SceneView::paintFrame(QPainter& painter) const {
  painter.setPen(QColor(255, 255, 255, 45));
  for (int corner = 0; corner < 8; ++corner) {
    for (const int side : {1, 2, 4}) {
      if ((corner & side) == 0) {
        painter.drawLine(camera_.toPixel(camera_.corner(corner)),
                         camera_.toPixel(camera_.corner(corner | side)));
      }
    }
  }
  if (!crosshair_ || !camera_.box().contains(*crosshair_)) return;
  const QPointF middle = toPixel(*crosshair_);
  painter.setPen(QPen(Qt::white, 1.2));
  painter.setBrush(Qt::NoBrush);
  painter.drawEllipse(middle, 5, 5);
  for (const QPointF arm : {QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)})
    painter.drawLine(middle + 5 * arm, middle + 10 * arm);
}

// The patient's directions if the file has them, and otherwise those of the indices.
void SceneView::paintAxes(QPainter& painter) const {
  constexpr double length = 20;
  const Geometry& geometry = canvas_->model()->geometry();
  const QPointF middle = QRectF(rect()).bottomRight() - QPointF(2, 2) * length;
  for (int axis = 0; axis < 3; ++axis) {
    const Vector3 direction = (geometry.anatomical ? Geometry{} : geometry).direction.at(axis);
    const QPointF tip = camera_.onScreen({static_cast<float>(direction[0]), static_cast<float>(direction[1]),
                                          static_cast<float>(direction[2])});
    painter.setPen(QPen(geometry.anatomical ? QColor(Qt::lightGray) : axisColor(axis), 1.5));
    painter.drawLine(middle, middle + length * tip);
    const QPointF label = middle + length * tip + 8 * QVector2D(tip).normalized().toPointF();
    painter.drawText(QRectF(label - QPointF(10, 10), QSizeF(20, 20)), Qt::AlignCenter,
                     geometry.anatomical ? toQt(lettersOf(direction)) : QString(axisLetter(axis)));
  }
}

}  // namespace warplens::widgets
