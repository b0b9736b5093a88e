#pragma once

#include <QImage>
#include <mutex>

#include "widgets/chrome/colors.hpp"
#include "widgets/volume/scene_camera.hpp"
#include "widgets/volume/scene_model.hpp"

// NOLINTBEGIN: these are Qt's and VTK's classes.
class QOffscreenSurface;
class QOpenGLContext;
class vtkGenericOpenGLRenderWindow;
// NOLINTEND

namespace warplens::widgets {

/// What a picture is to show, and about how long it may take.
struct SceneShot {
  std::shared_ptr<const SceneModel> model;
  SceneCamera camera;
  /// The voxel through which they go, if they are shown.
  std::optional<Shape> planes;
  double pixelRatio = 1;
  double milliseconds = 0;
  QRgb ground = scanBackground;
};

struct ScenePicture {
  SceneShot shot;
  QImage image;
  /// It has fewer rays than pixels, to be in time.
  bool coarse = false;
};

/// Draws with VTK, off the screen. So ray casting holds up no event, and the window needs no OpenGL, with
/// which each of its repaints would copy all of it. It is made on the UI thread, and used on any if
/// the driver allows that.
class SceneCanvas {
 public:
  /// Tells whether there is a driver of OpenGL 3.2, without which no canvas may be made. Loading it is slow,
  /// so a worker should call this.
  static bool loadOpenGl();
  /// Ask this on the UI thread. If it is false, only that thread may use a canvas.
  static bool worksOnAnyThread();
  /// Tests set this to stand in for such a driver.
  static inline bool imitatesUnthreadedDriver = false;

  SceneCanvas();
  SceneCanvas(const SceneCanvas&) = delete;
  SceneCanvas& operator=(const SceneCanvas&) = delete;
  ~SceneCanvas();

  /// The first call of `worksOnAnyThread` is slow too, unless a worker has called this.
  void probeDriver() const;

  /// These two throw Error if the driver fails.
  RayCaster bestRayCaster();
  ScenePicture draw(const SceneShot& shot);

 private:
  class Current;

  void setUpWindow();
  void aim(const SceneCamera& camera);

  std::mutex mutex_;
  QOffscreenSurface* surface_;
  std::unique_ptr<QOpenGLContext> context_;
  vtkSmartPointer<vtkGenericOpenGLRenderWindow> window_;
  vtkSmartPointer<vtkRenderer> renderer_;
  std::shared_ptr<const SceneModel> model_;
  /// Of the last picture.
  double millisecondsPerRay_ = 0;
};

}  // namespace warplens::widgets
