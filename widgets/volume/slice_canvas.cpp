#include "widgets/volume/slice_canvas.hpp"

#include <vtkAutoInit.h>
#include <vtkCamera.h>
#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkImageData.h>
#include <vtkImageProperty.h>
#include <vtkImageSlice.h>
#include <vtkImageSliceMapper.h>
#include <vtkImageStack.h>
#include <vtkRenderer.h>

#include <QCoreApplication>
#include <algorithm>

#include "compute/hysteresis/hysteresis.hpp"
#include "widgets/chrome/colors.hpp"

// The macro of CMake's vtk_module_autoinit would keep other targets from sharing the precompiled header.
VTK_MODULE_INIT(vtkRenderingOpenGL2)

namespace warplens::widgets {
namespace {

using Rgba = std::array<std::uint8_t, 4>;

constexpr Rgba translucent(QRgb color, std::uint8_t alpha) {
  const auto byte = [](int channel) { return static_cast<std::uint8_t>(channel); };
  return {byte(qRed(color)), byte(qGreen(color)), byte(qBlue(color)), alpha};
}

/// RGBA bytes go to a texture as they are, which is much faster than VTK's lookup tables.
template <class ColorOf>
void fill(vtkImageSlice& layer, const Slice& slice, const ColorOf& colorOf) {
  const vtkNew<vtkImageData> image;
  image->SetDimensions(static_cast<int>(slice.width), static_cast<int>(slice.height), 1);
  image->AllocateScalars(VTK_UNSIGNED_CHAR, 4);
  std::ranges::transform(slice.values, static_cast<Rgba*>(image->GetScalarPointer()), colorOf);
  layer.GetMapper()->SetInputData(image);
  layer.VisibilityOn();
}

}  // namespace

SliceCanvas::SliceCanvas(QPointF voxelSize, QWidget* parent) : QVTKOpenGLNativeWidget(parent) {
  setFocusPolicy(Qt::NoFocus);
  setAttribute(Qt::WA_TransparentForMouseEvents);

  const vtkNew<vtkImageStack> stack;
  stack->SetScale(voxelSize.x(), voxelSize.y(), 1);
  for (int number = 0; vtkImageSlice* layer : {values_.Get(), mask_.Get()}) {
    const vtkNew<vtkImageSliceMapper> mapper;
    mapper->BorderOn();  // Or the outer voxels are drawn half their size.
    layer->SetMapper(mapper);
    layer->GetProperty()->SetInterpolationTypeToNearest();
    layer->GetProperty()->SetLayerNumber(number++);
    layer->VisibilityOff();
    stack->AddImage(layer);
  }
  renderer_->AddViewProp(stack);
  renderer_->SetBackground(0.04, 0.045, 0.055);
  renderer_->SetBackgroundAlpha(1);
  renderer_->GetActiveCamera()->ParallelProjectionOn();
  renderWindow()->SetMultiSamples(0);
  renderWindow()->AddRenderer(renderer_);
}

SliceCanvas::~SliceCanvas() = default;

void SliceCanvas::setValues(const Slice& slice, Interval window) {
  fill(*values_, slice, [low = window.low, scale = 255 / window.width()](float value) {
    const double level = (value - low) * scale;
    const auto grey = static_cast<std::uint8_t>(level > 0 ? std::min(level, 255.0) : 0);  // NaN is black.
    return Rgba{grey, grey, grey, 255};
  });
}

void SliceCanvas::setMask(const Slice& mask) {
  fill(*mask_, mask, [](float level) {
    if (level == Segmentation::whiteLevel) return translucent(foregroundColor, 150);
    return level == Segmentation::greyLevel ? translucent(undecidedColor, 130) : Rgba{};
  });
}

void SliceCanvas::lookAt(QPointF center, double visibleHeight) {
  vtkCamera& camera = *renderer_->GetActiveCamera();
  camera.SetFocalPoint(center.x(), center.y(), 0);
  camera.SetPosition(center.x(), center.y(), visibleHeight);
  camera.SetClippingRange(visibleHeight / 2, 2 * visibleHeight);
  camera.SetParallelScale(visibleHeight / 2);
  renderWindow()->Render();
}

void prepareOpenGl() {
  QSurfaceFormat format = QVTKOpenGLNativeWidget::defaultFormat();
  // Qt paces the repaints; waiting for the screen too would only add lag to a drag.
  format.setSwapInterval(0);
  QSurfaceFormat::setDefaultFormat(format);
  QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
}

}  // namespace warplens::widgets
