#include "widgets/volume/stroke_tool.hpp"

#include <QPainterPath>

#include "widgets/chrome/colors.hpp"
#include "widgets/volume/annotations.hpp"

namespace warplens::widgets {
namespace {

QPainterPath pathThrough(const SliceFrame& frame, const std::vector<Vector3>& points) {
  QPainterPath path(frame.toPixel(points.front()));
  for (const Vector3& point : points) path.lineTo(frame.toPixel(point));
  return path;
}

}  // namespace

void StrokeTool::setStyle(const Stroke& style, bool isFlat) {
  style_ = style;
  isFlat_ = isFlat;
  emit changed();
}

void StrokeTool::setOutlines(std::vector<Stroke> outlines) {
  outlines_ = std::move(outlines);
  emit changed();
}

void StrokeTool::cutAlong(std::vector<Vector3> points, const Vector3& direction) {
  emit drawn({.tool = Stroke::Tool::loop,
              .effect = style_.effect,
              .direction = direction,
              .points = std::move(points)});
}

Qt::CursorShape StrokeTool::cursorAt(const SliceFrame& /*frame*/, QPointF /*pixel*/) const {
  return Qt::CrossCursor;
}

void StrokeTool::press(const SliceFrame& frame, QPointF pixel) {
  normal_ = frame.plane.normal();
  points_ = {frame.toPlace(pixel)};
  emit changed();
}

void StrokeTool::drag(const SliceFrame& frame, QPointF pixel) {
  constexpr double leastStep = 3;
  if (points_.empty() || QLineF(frame.toPixel(points_.back()), pixel).length() < leastStep) return;
  points_.push_back(frame.toPlace(pixel));
  emit changed();
}

void StrokeTool::release(const SliceFrame& /*frame*/) {
  Stroke stroke = style_;
  stroke.points = std::exchange(points_, {});
  stroke.sliceAxis = isFlat_ ? normal_ : noAxis;
  emit changed();
  if (stroke.points.size() < (stroke.tool == Stroke::Tool::loop ? 3 : 1)) return;
  stroke.direction = {};
  stroke.direction.at(normal_) = 1;
  emit drawn(stroke);
}

void StrokeTool::paint(QPainter& painter, const SliceFrame& frame, std::optional<QPointF> pointer,
                       bool isFigure) const {
  if (isFigure) return;
  paintOutlines(painter, frame);
  const double radius = style_.radius * frame.pixelsPerEdge();
  const bool isBrush = style_.tool == Stroke::Tool::brush;
  if (!points_.empty() && normal_ == frame.plane.normal()) {
    QPainterPath path = pathThrough(frame, points_);
    QColor color(style_.effect == Stroke::Effect::add ? filledColor : cleanedAwayColor);
    color.setAlpha(150);
    if (isBrush) {
      painter.strokePath(path, QPen(color, 2 * radius, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    } else {
      path.closeSubpath();
      paintOutline(painter, path);
    }
  }
  if (!isBrush || !pointer) return;
  QPainterPath tip;
  tip.addEllipse(*pointer, radius, radius);
  paintOutline(painter, tip);
}

void StrokeTool::paintOutlines(QPainter& painter, const SliceFrame& frame) const {
  for (const Stroke& outline : outlines_) {
    const int normal = frame.plane.normal();
    if (outline.sliceAxis == normal && std::llround(outline.points.front().at(normal)) != frame.position)
      continue;
    QPainterPath path = pathThrough(frame, outline.points);
    path.closeSubpath();
    paintOutline(painter, path);
  }
}

}  // namespace warplens::widgets
