#pragma once

#include <QRectF>

#include "widgets/volume/slice_layout.hpp"

namespace warplens::widgets {

/// Where a slice lies in its view, at its physical aspect. A place is a voxel's two indices, with fractions.
class SliceViewport {
 public:
  /// In pixels, for the handles of a crop box.
  static constexpr double margin = 4;

  /// What panning and zooming change.
  struct Pose {
    QPointF center;
    double zoom = 1;
  };

  SliceViewport(const Shape& shape, const Vector3& spacing, const SliceLayout& layout)
      : voxels_(static_cast<double>(shape.at(layout.plane.across)),
                static_cast<double>(shape.at(layout.plane.up))),
        step_(spacing.at(layout.plane.across) * (layout.flipAcross ? -1 : 1),
              spacing.at(layout.plane.up) * (layout.flipUp ? 1 : -1)) {
    reset();
  }

  void resize(QSizeF pixels) { pixels_ = pixels; }

  [[nodiscard]] Pose pose() const { return {center_, zoom_}; }
  void setPose(const Pose& pose) {
    center_ = pose.center;
    zoom_ = std::clamp(pose.zoom, 0.5, 500.0);
  }

  void reset() {
    zoom_ = 1;
    center_ = QPointF(voxels_.width() - 1, voxels_.height() - 1) / 2;
  }

  void zoomAt(QPointF pixel, double factor) {
    const QPointF before = toPlace(pixel);
    setPose({center_, zoom_ * factor});
    center_ += before - toPlace(pixel);
  }

  void pan(QPointF from, QPointF to) { center_ += toPlace(from) - toPlace(to); }

  [[nodiscard]] double unitsPerPixel() const {
    const QSizeF room = pixels_.shrunkBy({margin, margin, margin, margin}).expandedTo({1, 1});
    return std::max(std::abs(voxels_.width() * step_.x()) / room.width(),
                    std::abs(voxels_.height() * step_.y()) / room.height()) /
           zoom_;
  }

  [[nodiscard]] QPointF toPixel(QPointF place) const {
    const QPointF offset = (place - center_) / unitsPerPixel();
    return middle() + QPointF(offset.x() * step_.x(), offset.y() * step_.y());
  }

  [[nodiscard]] QPointF toPlace(QPointF pixel) const {
    const QPointF offset = (pixel - middle()) * unitsPerPixel();
    return center_ + QPointF(offset.x() / step_.x(), offset.y() / step_.y());
  }

 private:
  [[nodiscard]] QPointF middle() const { return QRectF({}, pixels_).center(); }

  QSizeF voxels_{1, 1};
  /// From a voxel to the next, rightward and downward.
  QPointF step_{1, 1};
  QSizeF pixels_{1, 1};
  QPointF center_;
  double zoom_ = 1;
};

}  // namespace warplens::widgets
