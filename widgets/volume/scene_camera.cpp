#include "widgets/volume/scene_camera.hpp"

#include <QPolygonF>
#include <cmath>

namespace warplens::widgets {
namespace {

constexpr QPointF firstAngles(22, -14);

}  // namespace

void SceneCamera::frame(const Box& box, const Geometry& geometry) {
  box_ = box;
  zIsUp_ = geometry.anatomical;
  const Vector3 sides = toVector(box.shape);
  diagonal_ = std::hypot(sides[0] * geometry.spacing[0], sides[1] * geometry.spacing[1],
                         sides[2] * geometry.spacing[2]);
  const Affine affine = geometry.affine();
  for (int axis = 0; axis < 3; ++axis) {
    for (int world = 0; world < 3; ++world)
      toScene_(world, axis) = static_cast<float>(affine.steps.at(axis).at(world) / diagonal_);
  }
  reset();
}

void SceneCamera::reset() {
  angles_ = firstAngles;
  focus_ = {};
  zoom_ = 1;
  QPolygonF corners;
  for (int number = 0; number < 8; ++number) corners << onScreen(toScene_.map(fromMiddle(corner(number))));
  extent_ = corners.boundingRect().size() * 1.04;
}

Vector3 SceneCamera::corner(int number) const {
  Vector3 voxel{};
  for (int axis = 0; axis < 3; ++axis) {
    voxel.at(axis) =
        static_cast<double>(box_.first.at(axis) + ((number >> axis) & 1) * box_.shape.at(axis)) - 0.5;
  }
  return voxel;
}

QQuaternion SceneCamera::attitude() const {
  const auto about = [](QVector3D axis, double degrees) {
    return QQuaternion::fromAxisAndAngle(axis, static_cast<float>(degrees));
  };
  return about({1, 0, 0}, zIsUp_ ? 0 : 180) * about({0, 0, 1}, angles_.x()) * about({1, 0, 0}, angles_.y());
}

void SceneCamera::setPose(const Pose& pose) {
  angles_ = pose.angles;
  focus_ = pose.focus;
  zoom_ = pose.zoom > 0 ? pose.zoom : 1;
}

void SceneCamera::turn(QPointF degrees) {
  angles_ = {angles_.x() - degrees.x(), std::clamp(angles_.y() - degrees.y(), -90.0, 90.0)};
}

void SceneCamera::pan(QPointF pixels) {
  focus_ = pointAt(QRectF({}, pixels_).center() - pixels);
}

void SceneCamera::zoomAt(QPointF pixel, double factor) {
  const QVector3D before = pointAt(pixel);
  zoom_ = std::clamp(zoom_ * factor, 0.3, 50.0);
  focus_ += before - pointAt(pixel);
}

double SceneCamera::scenePerPixel() const {
  return std::max(extent_.width() / pixels_.width(), extent_.height() / pixels_.height()) / zoom_;
}

QVector3D SceneCamera::fromMiddle(const Vector3& voxel) const {
  const auto along = [&](int axis) {
    return static_cast<float>(voxel.at(axis) -
                              static_cast<double>(box_.first.at(axis) + box_.last(axis)) / 2);
  };
  return {along(0), along(1), along(2)};
}

QPointF SceneCamera::onScreen(QVector3D direction) const {
  return {QVector3D::dotProduct(direction, right()), -QVector3D::dotProduct(direction, up())};
}

QPointF SceneCamera::toPixel(const Vector3& voxel) const {
  return QRectF({}, pixels_).center() + onScreen(toScene_.map(fromMiddle(voxel)) - focus_) / scenePerPixel();
}

QVector3D SceneCamera::pointAt(QPointF pixel) const {
  const QVector2D offset((pixel - QRectF({}, pixels_).center()) * scenePerPixel());
  return focus_ + right() * offset.x() - up() * offset.y();
}

Ray SceneCamera::rayThrough(QPointF pixel) const {
  const QMatrix4x4 fromScene = toScene_.inverted();
  const QVector3D start = fromScene.map(pointAt(pixel)) - fromMiddle({});
  const QVector3D direction = fromScene.mapVector(forward());
  return {{start.x(), start.y(), start.z()}, {direction.x(), direction.y(), direction.z()}};
}

}  // namespace warplens::widgets
