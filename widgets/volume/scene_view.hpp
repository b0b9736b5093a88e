#pragma once

#include <QTimer>

#include "widgets/volume/scan_view.hpp"
#include "widgets/volume/scene_camera.hpp"

namespace warplens::widgets {

class SceneCanvas;
class SceneModel;

/// A volume in 3D, with its box, the crosshair, its axes and a scale bar. Dragging and the arrow keys turn
/// it, and with Shift pan. Where OpenGL is slow it is drawn coarsely until it comes to rest.
class SceneView : public ScanView {
  Q_OBJECT

 public:
  explicit SceneView(QWidget* parent = nullptr);

  void setModel(std::shared_ptr<const SceneModel> model, const std::optional<Shape>& planes);
  /// Says that the model is out of date; empty if it is not. If `retriable`, a click asks for a new one.
  void setStatus(const QString& text, bool retriable = false);
  void setCrosshair(const std::optional<Shape>& voxel);
  /// Through that voxel, or none.
  void setPlanes(const std::optional<Shape>& voxel);

  [[nodiscard]] QPointF toPixel(const Shape& voxel) const { return camera_.toPixel(toVector(voxel)); }

  bool eventFilter(QObject* watched, QEvent* event) override;

 signals:
  void retryRequested();
  void picked(const warplens::Ray& ray, Qt::KeyboardModifiers modifiers);

 protected:
  void clicked(QPointF pixel, Qt::KeyboardModifiers modifiers) override;
  void dragged(QPointF from, const QMouseEvent& event) override;
  void zoomAt(QPointF pixel, double factor) override;
  void resetView() override;

  void resizeEvent(QResizeEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void steer(QPointF pixels, bool pans);
  void drawQuickly();
  void drawFully();
  void paintFrame(QPainter& painter) const;
  void paintAxes(QPainter& painter) const;

  SceneCanvas* canvas_;
  /// Lines and text are drawn by Qt on this, so that they need no new ray casting and follow the
  /// application's font.
  QWidget* overlay_;
  SceneCamera camera_;

  bool retriable_ = false;
  std::optional<Shape> crosshair_;
  std::optional<Shape> planes_;
  QTimer nextFrame_;
  QTimer rest_;
};

}  // namespace warplens::widgets
