#pragma once

#include <QVTKOpenGLNativeWidget.h>
#include <vtkNew.h>

#include "compute/core/interval.hpp"
#include "compute/display/slice.hpp"

// NOLINTBEGIN: these are VTK's classes.
class vtkImageSlice;
class vtkRenderer;
// NOLINTEND

namespace warplens::widgets {

/// Draws a slice and its mask with VTK. In the scene, voxel (i, j) is centred on (i, j) times `voxelSize`,
/// whose parts are negative along a flipped axis, and y points up.
class SliceCanvas : public QVTKOpenGLNativeWidget {
 public:
  SliceCanvas(QPointF voxelSize, QWidget* parent);
  SliceCanvas(const SliceCanvas&) = delete;
  SliceCanvas& operator=(const SliceCanvas&) = delete;
  ~SliceCanvas() override;

  /// `window` spans black to white.
  void setValues(const Slice& slice, Interval window);
  void setMask(const Slice& mask);

  /// Also draws.
  void lookAt(QPointF center, double visibleHeight);

 private:
  vtkNew<vtkRenderer> renderer_;
  vtkNew<vtkImageSlice> values_;
  vtkNew<vtkImageSlice> mask_;
};

/// Call before the QApplication is made.
void prepareOpenGl();

}  // namespace warplens::widgets
