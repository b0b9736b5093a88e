#pragma once

#include <QPainter>
#include <optional>

#include "widgets/volume/slice_viewport.hpp"

namespace warplens::widgets {

/// A crop box on a slice, whose sides can be dragged.
class CropHandles {
 public:
  /// For each of the slice's two axes: -1 for the side of the first index, 1 for that of the last, 0 for
  /// neither.
  using Grip = std::array<int, 2>;

  CropHandles(const Box& box, SlicePlane plane, const SliceViewport& viewport)
      : box_(box), axes_{plane.across, plane.up}, viewport_(&viewport) {}

  [[nodiscard]] std::optional<Grip> gripAt(QPointF pixel) const;
  /// The box with those sides at the pixel; within `shape`, and at least a voxel wide.
  [[nodiscard]] Box dragged(Grip grip, QPointF pixel, const Shape& shape) const;

  /// Dims what lies outside: everything, if the slice `misses` the box.
  void paint(QPainter& painter, const QRect& area, bool misses) const;
  void paintHandles(QPainter& painter, const QRect& area) const;

 private:
  /// Of the first sides for -1, and of the last for 1.
  [[nodiscard]] QPointF corner(int side) const;

  Box box_;
  std::array<int, 2> axes_;
  const SliceViewport* viewport_;
};

}  // namespace warplens::widgets
