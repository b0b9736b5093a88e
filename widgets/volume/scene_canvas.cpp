#include "widgets/volume/scene_canvas.hpp"

#include <vtkAutoInit.h>
#include <vtkCamera.h>
#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkLight.h>
#include <vtkRenderer.h>
#include <vtkUnsignedCharArray.h>

#include <QElapsedTimer>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QRegularExpression>
#include <QThread>

#include "base/error.hpp"
#include "widgets/chrome/colors.hpp"
#include "widgets/volume/glx/driver.hpp"

// The macro of CMake's vtk_module_autoinit would keep other targets from sharing the precompiled header.
VTK_MODULE_INIT(vtkRenderingOpenGL2)
VTK_MODULE_INIT(vtkRenderingVolumeOpenGL2)

namespace warplens::widgets {
namespace {

QSurfaceFormat neededFormat() {
  QSurfaceFormat format;
  format.setRenderableType(QSurfaceFormat::OpenGL);
  format.setVersion(3, 2);
  format.setProfile(QSurfaceFormat::CoreProfile);
  return format;
}

}  // namespace

/// Lends the context to this thread. Between uses it belongs to none.
class SceneCanvas::Current {
 public:
  explicit Current(SceneCanvas& canvas) : lock_(canvas.mutex_), context_(canvas.context_.get()) {
    context_->moveToThread(QThread::currentThread());
    if (!context_->isValid()) context_->create();
    works_ = context_->makeCurrent(canvas.surface_);
  }
  Current(const Current&) = delete;
  Current& operator=(const Current&) = delete;
  ~Current() {
    context_->doneCurrent();
    context_->moveToThread(nullptr);
  }

  void require() const {
    if (!works_) throw Error("the OpenGL driver cannot draw the 3D view");
  }

 private:
  std::scoped_lock<std::mutex> lock_;
  QOpenGLContext* context_;
  bool works_ = false;
};

bool SceneCanvas::loadOpenGl() {
  if (lacksGlxDriver()) return false;
  QOpenGLContext context;
  context.setFormat(neededFormat());
  return context.create() && context.format().version() >= neededFormat().version();
}

void SceneCanvas::probeDriver() const {
  // Qt finds out with a surface of its own, which must be made on the UI thread if it needs a window.
  if (surface_->handle() != nullptr) QOpenGLContext::supportsThreadedOpenGL();
}

bool SceneCanvas::worksOnAnyThread() {
  return !imitatesUnthreadedDriver && QOpenGLContext::supportsThreadedOpenGL();
}

SceneCanvas::SceneCanvas() : surface_(new QOffscreenSurface), context_(std::make_unique<QOpenGLContext>()) {
  surface_->setFormat(neededFormat());
  surface_->create();
  context_->setFormat(neededFormat());
  context_->moveToThread(nullptr);
}

SceneCanvas::~SceneCanvas() {
  if (window_ != nullptr) {
    const Current current(*this);
    window_->Finalize();
    window_ = nullptr;
  }
  context_.reset();
  surface_->deleteLater();  // On the UI thread, as Qt requires.
}

RayCaster SceneCanvas::bestRayCaster() {
  static const RayCaster best = [this] {
    const Current current(*this);
    current.require();
    const QString renderer = reinterpret_cast<const char*>(context_->functions()->glGetString(GL_RENDERER));
    return renderer.contains(QRegularExpression("llvmpipe|softpipe|SWR|Software")) ? RayCaster::threads
                                                                                   : RayCaster::shader;
  }();
  return best;
}

void SceneCanvas::setUpWindow() {
  renderer_ = vtkNew<vtkRenderer>();
  renderer_->GetActiveCamera()->ParallelProjectionOn();
  // VTK's own has no ambient part, which leaves what faces sideways black.
  const vtkNew<vtkLight> light;
  light->SetLightTypeToHeadlight();
  light->SetAmbientColor(1, 1, 1);
  renderer_->AddLight(light);

  window_ = vtkNew<vtkGenericOpenGLRenderWindow>();
  window_->SetOpenGLSymbolLoader(
      [](void* context, const char* name) {
        return static_cast<QOpenGLContext*>(context)->getProcAddress(name);
      },
      context_.get());
  window_->SetIsCurrent(true);
  window_->SetFrameBlitModeToNoBlit();
  window_->SetMultiSamples(0);
  window_->OpenGLInit();
  window_->AddRenderer(renderer_);
}

void SceneCanvas::aim(const SceneCamera& camera) {
  constexpr float distance = 20;  // Beyond any pan.
  const QVector3D eye = camera.focus() - distance * camera.forward();
  const double toMiddle = -QVector3D::dotProduct(eye, camera.forward());
  vtkCamera& lens = *renderer_->GetActiveCamera();
  lens.SetFocalPoint(camera.focus().x(), camera.focus().y(), camera.focus().z());
  lens.SetPosition(eye.x(), eye.y(), eye.z());
  lens.SetViewUp(camera.up().x(), camera.up().y(), camera.up().z());
  lens.SetClippingRange(toMiddle - 1, toMiddle + 1);
  lens.SetParallelScale(camera.scenePerPixel() * camera.pixels().height() / 2);
}

ScenePicture SceneCanvas::draw(const SceneShot& shot) {
  const Current current(*this);
  current.require();
  if (window_ == nullptr) setUpWindow();
  const bool isNew = model_ != shot.model;
  if (isNew) {
    renderer_->RemoveAllViewProps();
    model_ = shot.model;
    model_->addTo(*renderer_);
  }
  const QSize size = (shot.camera.pixels() * shot.pixelRatio).toSize().expandedTo({1, 1});
  const double pixels = size.width() * size.height();
  const double coarseness =
      std::clamp(std::sqrt(pixels * millisecondsPerRay_ / shot.milliseconds), 1.0, 4 * shot.pixelRatio);
  model_->setCoarseness(coarseness);
  model_->setPlanes(shot.planes);
  aim(shot.camera);
  const QColor ground(shot.ground);
  renderer_->SetBackground(ground.redF(), ground.greenF(), ground.blueF());

  QElapsedTimer timer;
  timer.start();
  window_->SetSize(size.width(), size.height());
  window_->Render();
  const vtkNew<vtkUnsignedCharArray> colors;
  window_->GetPixelData(0, 0, size.width() - 1, size.height() - 1, 1, colors, 0);
  // A model's first picture also uploads it and compiles its shaders.
  if (!isNew) millisecondsPerRay_ = static_cast<double>(timer.elapsed()) * coarseness * coarseness / pixels;

  const QImage upsideDown(colors->GetPointer(0), size.width(), size.height(), qsizetype{3} * size.width(),
                          QImage::Format_RGB888);
  QImage image = upsideDown.convertToFormat(QImage::Format_RGB32).flipped();
  image.setDevicePixelRatio(shot.pixelRatio);
  return {shot, std::move(image), coarseness > 1};
}

}  // namespace warplens::widgets
