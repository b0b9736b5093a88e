#include "widgets/volume/solid_tool.hpp"

#include <QPainterPath>

#include "base/format.hpp"
#include "widgets/volume/annotations.hpp"

namespace warplens::widgets {

void SolidTool::setSolid(const Solid& solid) {
  if (!hold_ && std::exchange(solid_, solid) != solid) emit changed();
}

double SolidTool::distanceTo(const SliceFrame& frame, const Vector3& place) const {
  Vector3 offset = frame.edges();
  for (int axis = 0; axis < 3; ++axis) offset.at(axis) *= place.at(axis) - solid_.center.at(axis);
  if (solid_.kind == Solid::Kind::cylinder) offset.at(solid_.axis) = 0;
  return std::hypot(offset[0], offset[1], offset[2]);
}

std::optional<SolidTool::Hold> SolidTool::holdAt(const SliceFrame& frame, QPointF pixel) const {
  Hold hold{solid_, frame.toPlace(pixel)};
  if (solid_.kind != Solid::Kind::box) {
    const double beyond = (distanceTo(frame, hold.place) - solid_.radius) * frame.pixelsPerEdge();
    hold.resizes = beyond >= -reach;
    return beyond <= reach ? std::optional(hold) : std::nullopt;
  }
  if (const auto sides = CropHandles(solid_.box, frame.plane, frame.viewport).gripAt(pixel))
    return Hold{solid_, hold.place, true, *sides};
  const Shape voxel{std::llround(hold.place[0]), std::llround(hold.place[1]), std::llround(hold.place[2])};
  return solid_.box.contains(voxel) ? std::optional(hold) : std::nullopt;
}

Qt::CursorShape SolidTool::cursorAt(const SliceFrame& frame, QPointF pixel) const {
  const std::optional<Hold> hold = holdAt(frame, pixel);
  if (!hold) return Qt::ArrowCursor;
  return hold->resizes ? Qt::SizeFDiagCursor : Qt::SizeAllCursor;
}

void SolidTool::press(const SliceFrame& frame, QPointF pixel) {
  hold_ = holdAt(frame, pixel);
}

void SolidTool::drag(const SliceFrame& frame, QPointF pixel) {
  if (!hold_) return;
  const auto& [start, from, resizes, sides] = *hold_;
  const Vector3 place = frame.toPlace(pixel);
  if (resizes && solid_.kind == Solid::Kind::box) {
    solid_.box = CropHandles(solid_.box, frame.plane, frame.viewport).dragged(sides, pixel, frame.shape);
  } else if (resizes) {
    solid_.radius = roundToPrecision(distanceTo(frame, place), 0.1);
  } else {
    for (const int axis : {frame.plane.across, frame.plane.up}) {
      const double move = place.at(axis) - from.at(axis);
      solid_.center.at(axis) = roundToPrecision(start.center.at(axis) + move, 0.1);
      solid_.box.first.at(axis) = std::clamp<Index>(start.box.first.at(axis) + std::llround(move), 0,
                                                    frame.shape.at(axis) - start.box.shape.at(axis));
    }
  }
  emit changed();
  emit moved(solid_);
}

void SolidTool::release(const SliceFrame& /*frame*/) {
  hold_.reset();
}

void SolidTool::paint(QPainter& painter, const SliceFrame& frame, std::optional<QPointF> /*pointer*/,
                      bool isFigure) const {
  if (isFigure) return;
  if (solid_.kind == Solid::Kind::box) {
    CropHandles(solid_.box, frame.plane, frame.viewport).paintHandles(painter, painter.window());
  } else {
    paintRound(painter, frame);
  }
}

void SolidTool::paintRound(QPainter& painter, const SliceFrame& frame) const {
  const QPointF middle = frame.toPixel(solid_.center);
  const double depth = distanceTo(frame, frame.toPlace(middle));
  if (depth > solid_.radius) return;
  const double radius = std::sqrt(solid_.radius * solid_.radius - depth * depth) * frame.pixelsPerEdge();
  const bool isSideOn = solid_.kind == Solid::Kind::cylinder && solid_.axis != frame.plane.normal();
  const QRect area = painter.window();
  QPainterPath outline;
  if (!isSideOn) outline.addEllipse(middle, radius, radius);
  QList<QPointF> handles;
  for (const double offset : {-radius, radius}) {
    if (!isSideOn || solid_.axis == frame.plane.up) handles << middle + QPointF(offset, 0);
    if (!isSideOn || solid_.axis == frame.plane.across) handles << middle + QPointF(0, offset);
    if (!isSideOn) continue;
    const QPointF along =
        solid_.axis == frame.plane.up ? QPointF(0, area.height()) : QPointF(area.width(), 0);
    outline.addPolygon(QPolygonF{{handles.back() - along, handles.back() + along}});
  }
  paintOutline(painter, outline);
  for (const QPointF handle : handles) paintHandle(painter, handle);
}

}  // namespace warplens::widgets
