#pragma once

#include <QVTKOpenGLNativeWidget.h>
#include <vtkNew.h>

#include "widgets/volume/scene_camera.hpp"
#include "widgets/volume/scene_model.hpp"

namespace warplens::widgets {

/// Draws a model with VTK, as finely as a time allows.
class SceneCanvas : public QVTKOpenGLNativeWidget {
 public:
  explicit SceneCanvas(QWidget* parent);
  SceneCanvas(const SceneCanvas&) = delete;
  SceneCanvas& operator=(const SceneCanvas&) = delete;
  ~SceneCanvas() override;

  void setModel(std::shared_ptr<const SceneModel> model);
  [[nodiscard]] const SceneModel* model() const { return model_.get(); }

  /// Sets up the next frame, to take about that long. Gives whether it will be coarser than the screen.
  bool aim(const SceneCamera& camera, double milliseconds);
  /// Returns when the picture is complete.
  void draw();

 private:
  std::shared_ptr<const SceneModel> model_;
  vtkNew<vtkRenderer> renderer_;
  /// Of the next frame, and what the last one took for each.
  double rays_ = 1;
  double millisecondsPerRay_ = 0;
};

/// Call before the QApplication is made.
void prepareOpenGl();

/// The one that suits this machine's OpenGL. For the UI thread.
RayCaster bestRayCaster();

}  // namespace warplens::widgets
