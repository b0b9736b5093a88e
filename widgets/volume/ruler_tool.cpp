#include "widgets/volume/ruler_tool.hpp"

#include <QPainterPath>

#include "base/format.hpp"
#include "base/units.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/volume/annotations.hpp"

namespace warplens::widgets {

void RulerTool::setEnds(const Vector3& from, const Vector3& to) {
  if (held_) return;
  ends_ = {from, to};
  emit changed();
}

std::optional<int> RulerTool::endAt(const SliceFrame& frame, QPointF pixel) const {
  for (const int end : {1, 0}) {
    if (QLineF(frame.toPixel(ends_.at(end)), pixel).length() <= reach) return end;
  }
  return std::nullopt;
}

Qt::CursorShape RulerTool::cursorAt(const SliceFrame& frame, QPointF pixel) const {
  return endAt(frame, pixel) ? Qt::SizeAllCursor : Qt::CrossCursor;
}

void RulerTool::press(const SliceFrame& frame, QPointF pixel) {
  held_ = endAt(frame, pixel).value_or(1);
  newStart_ = endAt(frame, pixel) ? std::nullopt : std::optional(frame.toPlace(pixel));
}

void RulerTool::drag(const SliceFrame& frame, QPointF pixel) {
  if (!held_) return;
  if (newStart_) ends_[0] = *newStart_;
  ends_.at(*held_) = frame.toPlace(pixel);
  // The step stores hundredths of a voxel, and its length must be the one that is drawn here.
  for (Vector3& end : ends_) {
    for (double& part : end) part = roundToPrecision(part, 0.01);
  }
  emit changed();
  emit moved(ends_[0], ends_[1]);
}

void RulerTool::release(const SliceFrame& /*frame*/) {
  held_.reset();
}

void RulerTool::paint(QPainter& painter, const SliceFrame& frame, std::optional<QPointF> /*pointer*/,
                      bool isFigure) const {
  const int normal = frame.plane.normal();
  const auto [nearer, farther] = std::minmax(ends_[0].at(normal), ends_[1].at(normal));
  if (frame.position < std::llround(nearer) || frame.position > std::llround(farther)) return;
  const QLineF line(frame.toPixel(ends_[0]), frame.toPixel(ends_[1]));
  QPainterPath path(line.p1());
  path.lineTo(line.p2());
  paintOutline(painter, path);
  if (!isFigure) {
    paintHandle(painter, line.p1());
    paintHandle(painter, line.p2());
  }
  const Vector3 from = frame.geometry.affine()(ends_[0]);
  const Vector3 to = frame.geometry.affine()(ends_[1]);
  const double length = std::hypot(to[0] - from[0], to[1] - from[1], to[2] - from[2]);
  paintNote(painter, QRect(line.center().toPoint() - QPoint(100, 40), QSize(200, 40)),
            Qt::AlignHCenter | Qt::AlignBottom, toQt(formatMeasure(length, frame.geometry.lengthUnit())));
}

}  // namespace warplens::widgets
