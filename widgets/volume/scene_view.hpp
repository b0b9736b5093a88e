#pragma once

#include <QTimer>

#include "widgets/volume/scan_view.hpp"
#include "widgets/volume/scene_canvas.hpp"

namespace warplens::widgets {

/// A volume in 3D, with its box, the crosshair, its axes and a scale bar. Dragging and the arrow keys turn
/// it, and with Shift pan. It asks for its pictures: for quick ones while it moves, and then for a fine one.
class SceneView : public ScanView {
  Q_OBJECT

 public:
  explicit SceneView(QWidget* parent = nullptr);

  void setModel(std::shared_ptr<const SceneModel> model, const std::optional<Shape>& planes);
  void setPicture(ScenePicture picture);
  /// Says that the model is out of date; empty if it is not. If `retriable`, a click asks for a new one.
  void setStatus(const QString& text, bool retriable = false);
  void setCrosshair(const std::optional<Shape>& voxel);
  /// Through that voxel, or none.
  void setPlanes(const std::optional<Shape>& voxel);
  void setStage(bool isWhite, bool showsBox);
  /// Then the left button draws a loop, and the right one turns the view.
  void setDrawsLoops(bool drawsLoops);

  [[nodiscard]] SceneCamera::Pose pose() const { return givenPose_.value_or(camera_.pose()); }
  /// It holds for any model, until the user steers.
  void setPose(const SceneCamera::Pose& pose);

  [[nodiscard]] QPointF toPixel(const Shape& voxel) const { return camera_.toPixel(toVector(voxel)); }

 signals:
  void pictureRequested(const warplens::widgets::SceneShot& shot);
  void retryRequested();
  void picked(const warplens::Ray& ray, Qt::KeyboardModifiers modifiers);
  /// The points are in indices, and the direction is that of the view.
  void looped(const std::vector<warplens::Vector3>& points, const warplens::Vector3& direction);
  void menuRequested(QPoint global);

 protected:
  void clicked(QPointF pixel, Qt::KeyboardModifiers modifiers) override;
  void dragged(QPointF from, const QMouseEvent& event) override;
  void released() override;
  void menuAsked(std::optional<QPointF> pixel) override;
  void zoomAt(QPointF pixel, double factor) override;
  void resetView() override;

  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  [[nodiscard]] QRgb background() const;
  void steer(QPointF pixels, bool pans);
  void drawQuickly();
  void drawFully();
  void request(double milliseconds);
  void paintFrame(QPainter& painter) const;
  void paintAxes(QPainter& painter) const;

  std::shared_ptr<const SceneModel> model_;
  SceneCamera camera_;
  std::optional<SceneCamera::Pose> givenPose_;
  /// Lines and text are drawn over it by Qt, so that they need no new ray casting and follow the
  /// application's font.
  ScenePicture picture_;

  bool isWhite_ = false;
  bool showsBox_ = true;
  bool drawsLoops_ = false;
  QPolygonF loop_;
  bool retriable_ = false;
  std::optional<Shape> crosshair_;
  std::optional<Shape> planes_;
  QTimer rest_;
};

}  // namespace warplens::widgets
