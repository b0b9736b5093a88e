#include "widgets/volume/crop_handles.hpp"

#include <QPainterPath>
#include <cmath>

#include "widgets/volume/annotations.hpp"

namespace warplens::widgets {
namespace {

constexpr double gripReach = 7;

double partOf(QPointF point, std::size_t which) {
  return which == 0 ? point.x() : point.y();
}

}  // namespace

QPointF CropHandles::corner(int side) const {
  const auto along = [&](int axis) {
    return static_cast<double>(side < 0 ? box_.first.at(axis) : box_.last(axis)) + side / 2.0;
  };
  return viewport_->toPixel({along(axes_[0]), along(axes_[1])});
}

std::optional<CropHandles::Grip> CropHandles::gripAt(QPointF pixel) const {
  const QMarginsF reach(gripReach, gripReach, gripReach, gripReach);
  if (!(QRectF(corner(-1), corner(1)).normalized() + reach).contains(pixel)) return std::nullopt;
  Grip grip{};
  for (std::size_t which = 0; which < grip.size(); ++which) {
    const auto distance = [&](int side) { return std::abs(partOf(corner(side) - pixel, which)); };
    const int nearer = distance(-1) < distance(1) ? -1 : 1;
    if (distance(nearer) <= gripReach) grip.at(which) = nearer;
  }
  return grip != Grip{} ? std::optional(grip) : std::nullopt;
}

Box CropHandles::dragged(Grip grip, QPointF pixel, const Shape& shape) const {
  Box box = box_;
  for (std::size_t which = 0; which < grip.size(); ++which) {
    const int axis = axes_.at(which);
    const Index index = std::llround(partOf(viewport_->toPlace(pixel), which) - grip.at(which) / 2.0);
    const Index last =
        grip.at(which) > 0 ? std::clamp(index, box.first.at(axis), shape.at(axis) - 1) : box.last(axis);
    if (grip.at(which) < 0) box.first.at(axis) = std::clamp<Index>(index, 0, last);
    box.shape.at(axis) = last - box.first.at(axis) + 1;
  }
  return box;
}

void CropHandles::paint(QPainter& painter, const QRect& area, bool misses) const {
  const QRectF inside = QRectF(corner(-1), corner(1)).normalized();
  QPainterPath outside;
  outside.addRect(area);
  if (!misses) outside.addRect(inside & area);
  painter.fillPath(outside, QColor(0, 0, 0, 140));
}

void CropHandles::paintHandles(QPainter& painter, const QRect& area) const {
  const QRectF frame = QRectF(corner(-1), corner(1)).normalized().adjusted(0.5, 0.5, -0.5, -0.5);
  painter.setPen(QPen(Qt::white, 1, Qt::DashLine));
  painter.setBrush(Qt::NoBrush);
  painter.drawRect(frame & area.adjusted(-9, -9, 9, 9));
  for (const double x : {frame.left(), frame.center().x(), frame.right()}) {
    for (const double y : {frame.top(), frame.center().y(), frame.bottom()}) {
      if (QPointF(x, y) != frame.center()) paintHandle(painter, {x, y});
    }
  }
}

}  // namespace warplens::widgets
