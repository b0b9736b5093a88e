#include "widgets/volume/scene_canvas.hpp"

#include <vtkAutoInit.h>
#include <vtkCamera.h>
#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkLight.h>
#include <vtkRenderer.h>

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QRegularExpression>

#include "widgets/chrome/colors.hpp"

// The macro of CMake's vtk_module_autoinit would keep other targets from sharing the precompiled header.
VTK_MODULE_INIT(vtkRenderingOpenGL2)
VTK_MODULE_INIT(vtkRenderingVolumeOpenGL2)

namespace warplens::widgets {

SceneCanvas::SceneCanvas(QWidget* parent) : QVTKOpenGLNativeWidget(parent) {
  setFocusPolicy(Qt::NoFocus);
  setAttribute(Qt::WA_TransparentForMouseEvents);
  const QColor background(scanBackground);
  renderer_->SetBackground(background.redF(), background.greenF(), background.blueF());
  renderer_->SetBackgroundAlpha(1);
  renderer_->GetActiveCamera()->ParallelProjectionOn();
  // VTK's own has no ambient part, which leaves what faces sideways black.
  const vtkNew<vtkLight> light;
  light->SetLightTypeToHeadlight();
  light->SetAmbientColor(1, 1, 1);
  renderer_->AddLight(light);
  renderWindow()->SetMultiSamples(0);
  renderWindow()->AddRenderer(renderer_);
}

SceneCanvas::~SceneCanvas() = default;

void SceneCanvas::setModel(std::shared_ptr<const SceneModel> model) {
  renderer_->RemoveAllViewProps();
  model_ = std::move(model);
  model_->addTo(*renderer_);
}

bool SceneCanvas::aim(const SceneCamera& camera, double milliseconds) {
  constexpr float distance = 20;  // Beyond any pan.
  const QVector3D eye = camera.focus() - distance * camera.forward();
  const double toMiddle = -QVector3D::dotProduct(eye, camera.forward());
  vtkCamera& lens = *renderer_->GetActiveCamera();
  lens.SetFocalPoint(camera.focus().x(), camera.focus().y(), camera.focus().z());
  lens.SetPosition(eye.x(), eye.y(), eye.z());
  lens.SetViewUp(camera.up().x(), camera.up().y(), camera.up().z());
  lens.SetClippingRange(toMiddle - 1, toMiddle + 1);
  lens.SetParallelScale(camera.scenePerPixel() * camera.pixels().height() / 2);

  const double pixels = camera.pixels().width() * camera.pixels().height() * std::pow(devicePixelRatioF(), 2);
  const double coarseness =
      std::clamp(std::sqrt(pixels * millisecondsPerRay_ / milliseconds), 1.0, 4 * devicePixelRatioF());
  rays_ = pixels / (coarseness * coarseness);
  if (model_) model_->setCoarseness(coarseness);
  return coarseness > 1;
}

void SceneCanvas::draw() {
  if (!isValid()) return;  // It draws itself when it is first shown.
  QElapsedTimer timer;
  timer.start();
  renderWindow()->Render();
  renderWindow()->WaitForCompletion();
  millisecondsPerRay_ = static_cast<double>(timer.elapsed()) / rays_;
}

void prepareOpenGl() {
  QSurfaceFormat format = QVTKOpenGLNativeWidget::defaultFormat();
  // Qt paces the repaints; waiting for the screen too would only add lag to a drag.
  format.setSwapInterval(0);
  QSurfaceFormat::setDefaultFormat(format);
  QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
}

RayCaster bestRayCaster() {
  static const RayCaster best = [] {
    QOffscreenSurface surface;
    surface.create();
    QOpenGLContext context;
    if (!context.create() || !context.makeCurrent(&surface)) return RayCaster::threads;
    const QString renderer = reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER));
    return renderer.contains(QRegularExpression("llvmpipe|softpipe|SWR|Software")) ? RayCaster::threads
                                                                                   : RayCaster::shader;
  }();
  return best;
}

}  // namespace warplens::widgets
