#include "widgets/volume/slice_tool.hpp"

namespace warplens::widgets {

QPointF SliceFrame::toPixel(const Vector3& place) const {
  return viewport.toPixel({place.at(plane.across), place.at(plane.up)});
}

Vector3 SliceFrame::toPlace(QPointF pixel) const {
  Vector3 place{};
  place.at(plane.across) = viewport.toPlace(pixel).x();
  place.at(plane.up) = viewport.toPlace(pixel).y();
  place.at(plane.normal()) = static_cast<double>(position);
  return place;
}

double SliceFrame::pixelsPerEdge() const {
  return geometry.spacing[0] / edges()[0] / viewport.unitsPerPixel();
}

}  // namespace warplens::widgets
