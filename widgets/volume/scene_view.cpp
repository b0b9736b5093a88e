#include "widgets/volume/scene_view.hpp"

#include <QGuiApplication>
#include <QMouseEvent>
#include <QPainterPath>
#include <cmath>

#include "widgets/chrome/colors.hpp"
#include "widgets/chrome/figure_stage.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/volume/annotations.hpp"
#include "widgets/volume/slice_layout.hpp"

namespace warplens::widgets {
namespace {

/// What a frame may take while the view moves, and once it has come to rest.
constexpr double movingMilliseconds = 45;
constexpr double restingMilliseconds = 600;

}  // namespace

SceneView::SceneView(QWidget* parent) : ScanView(parent) {
  setAccessibleName(tr("3D view"));
  setAttribute(Qt::WA_OpaquePaintEvent);
  rest_.setInterval(150);
  connect(&rest_, &QTimer::timeout, this, [this] {
    if (QGuiApplication::mouseButtons() == Qt::NoButton) drawFully();
  });
}

void SceneView::setModel(std::shared_ptr<const SceneModel> model, const std::optional<Shape>& planes) {
  if (!model_ || model_->geometry() != model->geometry() || camera_.box() != model->reduced().box)
    camera_.frame(model->reduced().box, model->geometry());
  camera_.setPose(pose());
  planes_ = planes;
  model_ = std::move(model);
  drawFully();
}

void SceneView::setPose(const SceneCamera::Pose& pose) {
  givenPose_ = pose;
  camera_.setPose(pose);
  drawFully();
}

void SceneView::setPicture(ScenePicture picture) {
  picture_ = std::move(picture);
  if (picture_.coarse && picture_.shot.milliseconds < restingMilliseconds) rest_.start();
  update();
}

void SceneView::setStatus(const QString& text, bool retriable) {
  retriable_ = retriable;
  if (text == accessibleDescription()) return;
  setAccessibleDescription(text);
  update();
}

void SceneView::setCrosshair(const std::optional<Shape>& voxel) {
  if (std::exchange(crosshair_, voxel) != voxel) update();
}

void SceneView::setPlanes(const std::optional<Shape>& voxel) {
  if (std::exchange(planes_, voxel) != voxel) drawFully();
}

void SceneView::setStage(bool isWhite, bool showsBox) {
  isWhite_ = isWhite;
  showsBox_ = showsBox;
  drawFully();
}

QRgb SceneView::background() const {
  return isWhite_ || isInLightFigure(*this) ? qRgb(255, 255, 255) : scanBackground;
}

void SceneView::setDrawsLoops(bool drawsLoops) {
  drawsLoops_ = drawsLoops;
  setCursor(drawsLoops ? Qt::CrossCursor : Qt::ArrowCursor);
}

void SceneView::drawQuickly() {
  request(movingMilliseconds);
}

void SceneView::drawFully() {
  request(restingMilliseconds);
}

void SceneView::request(double milliseconds) {
  rest_.stop();
  if (isStaged(*this)) milliseconds = infinity;  // A figure is never coarse.
  if (model_)
    emit pictureRequested({model_, camera_, planes_, pixelRatioOf(*this), milliseconds, background()});
}

void SceneView::clicked(QPointF pixel, Qt::KeyboardModifiers modifiers) {
  if (retriable_) {
    emit retryRequested();
  } else if (model_) {
    emit picked(camera_.rayThrough(pixel), modifiers);
  }
}

void SceneView::dragged(QPointF from, const QMouseEvent& event) {
  if (drawsLoops_ && model_ && event.buttons() == Qt::LeftButton) {
    if (loop_.isEmpty()) loop_ << from;
    loop_ << event.position();
    update();
    return;
  }
  const Qt::MouseButton turning = drawsLoops_ ? Qt::RightButton : Qt::LeftButton;
  steer(event.position() - from, event.buttons() != turning || event.modifiers().testFlag(Qt::ShiftModifier));
}

void SceneView::released() {
  if (loop_.isEmpty()) return;
  std::vector<Vector3> points;
  for (const QPointF pixel : std::exchange(loop_, {})) points.push_back(camera_.rayThrough(pixel).start);
  update();
  if (points.size() >= 3) emit looped(points, camera_.rayThrough({}).direction);
}

void SceneView::menuAsked(std::optional<QPointF> pixel) {
  emit menuRequested(mapToGlobal(pixel.value_or(rect().center()).toPoint()));
}

void SceneView::steer(QPointF pixels, bool pans) {
  constexpr double degreesPerPixel = 0.5;
  givenPose_.reset();
  if (pans) {
    camera_.pan(pixels);
  } else {
    camera_.turn(pixels * degreesPerPixel);
  }
  drawQuickly();
}

void SceneView::zoomAt(QPointF pixel, double factor) {
  givenPose_.reset();
  camera_.zoomAt(pixel, factor);
  drawQuickly();
}

void SceneView::resetView() {
  givenPose_.reset();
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
  drawQuickly();
}

bool SceneView::event(QEvent* event) {
  if (event->type() == QEvent::DevicePixelRatioChange) drawFully();
  return ScanView::event(event);
}

void SceneView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), QColor(background()));
  if (const SceneShot& shot = picture_.shot; shot.model) {
    painter.setRenderHint(QPainter::Antialiasing);
    // After a resize, the old picture stays in the middle until the new one comes.
    const QSize margins = (size() - shot.camera.pixels().toSize()) / 2;
    painter.translate(margins.width(), margins.height());
    painter.drawImage(0, 0, picture_.image);
    paintFrame(painter);
    painter.resetTransform();
    paintAxes(painter);
    paintScaleBar(painter, rect(), shot.camera.unitsPerPixel(), shot.model->geometry().lengthUnit(),
                  shot.ground != scanBackground);
    if (const Index step = std::ranges::max(shot.model->reduced().step); step > 1 && !isStaged(*this))
      paintNote(painter, rect(), Qt::AlignLeft | Qt::AlignTop, tr("Reduced %1×").arg(step));
  }
  QPainterPath loop;
  loop.addPolygon(loop_);
  loop.closeSubpath();
  paintOutline(painter, loop);
  paintNote(painter, rect(), Qt::AlignRight | Qt::AlignTop, accessibleDescription());
}

void SceneView::paintFrame(QPainter& painter) const {
  const SceneCamera& camera = picture_.shot.camera;
  const int ink = picture_.shot.ground == scanBackground ? 255 : 0;
  painter.setPen(QColor(ink, ink, ink, 45));
  for (int corner = 0; corner < 8 && showsBox_; ++corner) {
    for (const int side : {1, 2, 4}) {
      if ((corner & side) == 0) {
        painter.drawLine(camera.toPixel(camera.corner(corner)), camera.toPixel(camera.corner(corner | side)));
      }
    }
  }
  if (!crosshair_ || isStaged(*this) || !camera.box().contains(*crosshair_)) return;
  const QPointF middle = camera.toPixel(toVector(*crosshair_));
  painter.setPen(QPen(QColor(ink, ink, ink), 1.2));
  painter.setBrush(Qt::NoBrush);
  painter.drawEllipse(middle, 5, 5);
  for (const QPointF arm : {QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)})
    painter.drawLine(middle + 5 * arm, middle + 10 * arm);
}

// The patient's directions if the file has them, and otherwise those of the indices.
void SceneView::paintAxes(QPainter& painter) const {
  constexpr double length = 20;
  const Geometry& geometry = picture_.shot.model->geometry();
  const SceneCamera& camera = picture_.shot.camera;
  const QPointF middle = QRectF(rect()).bottomRight() - QPointF(2, 2) * length;
  for (int axis = 0; axis < 3; ++axis) {
    const Vector3 direction = (geometry.anatomical ? Geometry{} : geometry).direction.at(axis);
    const QPointF tip = camera.onScreen({static_cast<float>(direction[0]), static_cast<float>(direction[1]),
                                         static_cast<float>(direction[2])});
    const QColor color = geometry.anatomical ? QColor(Qt::lightGray) : axisColor(axis);
    painter.setPen(QPen(picture_.shot.ground == scanBackground ? color : color.darker(), 1.5));
    painter.drawLine(middle, middle + length * tip);
    const QPointF label = middle + length * tip + 8 * QVector2D(tip).normalized().toPointF();
    painter.drawText(QRectF(label - QPointF(10, 10), QSizeF(20, 20)), Qt::AlignCenter,
                     geometry.anatomical ? toQt(lettersOf(direction)) : QString(axisLetter(axis)));
  }
}

}  // namespace warplens::widgets
