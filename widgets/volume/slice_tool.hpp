#pragma once

#include <QObject>
#include <QPainter>

#include "base/drawing.hpp"
#include "widgets/volume/slice_viewport.hpp"

namespace warplens::widgets {

/// It says where the voxels of one slice are in its view. A place is three indices, with fractions.
struct SliceFrame {
  SlicePlane plane;
  Index position = 0;
  const SliceViewport& viewport;
  const Shape& shape;
  const Geometry& geometry;

  [[nodiscard]] QPointF toPixel(const Vector3& place) const;
  [[nodiscard]] Vector3 toPlace(QPointF pixel) const;
  [[nodiscard]] Vector3 edges() const { return relativeEdges(shape, geometry.spacing); }
  /// Gives the pixels in the shortest edge of a voxel, which radii are measured in.
  [[nodiscard]] double pixelsPerEdge() const;
};

/// A tool draws over the slices, and takes the drags that start where it has a grip. All slices share one.
class SliceTool : public QObject {
  Q_OBJECT

 public:
  /// The arrow says that it has no grip there.
  [[nodiscard]] virtual Qt::CursorShape cursorAt(const SliceFrame& frame, QPointF pixel) const = 0;
  virtual void press(const SliceFrame& frame, QPointF pixel) = 0;
  virtual void drag(const SliceFrame& frame, QPointF pixel) = 0;
  virtual void release(const SliceFrame& frame) = 0;
  /// A figure has no pointer and no handles.
  virtual void paint(QPainter& painter, const SliceFrame& frame, std::optional<QPointF> pointer,
                     bool isFigure) const = 0;

 signals:
  /// Emitted when it is to be painted again.
  void changed();

 protected:
  static constexpr double reach = 8;
};

}  // namespace warplens::widgets
