#pragma once

#include <QMatrix4x4>

#include "base/paints.hpp"

namespace warplens::widgets {

/// A parallel view of a box of voxels, on a turntable. The scene is the world, moved and scaled so that the
/// box is about its origin and its diagonal is 1: floats then serve for any spacing.
class SceneCamera {
 public:
  /// What turning, panning and zooming change.
  struct Pose {
    QPointF angles;
    QVector3D focus;
    double zoom = 1;
  };

  SceneCamera() { reset(); }

  /// `geometry` is that of the whole volume.
  void frame(const Box& box, const Geometry& geometry);
  void resize(QSizeF pixels) { pixels_ = pixels; }
  /// From the patient's front and a little to their left and above, as far back as shows the whole box.
  void reset();

  [[nodiscard]] Pose pose() const { return {angles_, focus_, zoom_}; }
  void setPose(const Pose& pose);
  void turn(QPointF degrees);
  void pan(QPointF pixels);
  void zoomAt(QPointF pixel, double factor);

  [[nodiscard]] QSizeF pixels() const { return pixels_; }
  [[nodiscard]] const Box& box() const { return box_; }
  /// From indices that count from the middle of the box.
  [[nodiscard]] const QMatrix4x4& toScene() const { return toScene_; }
  [[nodiscard]] QVector3D fromMiddle(const Vector3& voxel) const;

  [[nodiscard]] QVector3D focus() const { return focus_; }
  [[nodiscard]] QVector3D forward() const { return attitude().rotatedVector({0, 1, 0}); }
  [[nodiscard]] QVector3D up() const { return attitude().rotatedVector({0, 0, 1}); }
  [[nodiscard]] double scenePerPixel() const;
  [[nodiscard]] double unitsPerPixel() const { return scenePerPixel() * diagonal_; }

  /// Of a direction in the scene: how far it runs to the right and downward.
  [[nodiscard]] QPointF onScreen(QVector3D direction) const;
  [[nodiscard]] QPointF toPixel(const Vector3& voxel) const;
  [[nodiscard]] Ray rayThrough(QPointF pixel) const;

  /// Of the box, at the outer faces of its voxels. The bits of `number` are x, y and z.
  [[nodiscard]] Vector3 corner(int number) const;

 private:
  [[nodiscard]] QQuaternion attitude() const;
  [[nodiscard]] QVector3D right() const { return attitude().rotatedVector({1, 0, 0}); }
  [[nodiscard]] QVector3D pointAt(QPointF pixel) const;

  Box box_{{}, {1, 1, 1}};
  /// Otherwise z runs downward, as it does in the slices.
  bool zIsUp_ = true;
  double diagonal_ = 1;
  QMatrix4x4 toScene_;
  QSizeF pixels_{1, 1};
  /// What the box spans on the screen at first, in the scene.
  QSizeF extent_{1, 1};
  QPointF angles_;
  QVector3D focus_;
  double zoom_ = 1;
};

}  // namespace warplens::widgets
