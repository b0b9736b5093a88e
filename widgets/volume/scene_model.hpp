#pragma once

#include <vtkSmartPointer.h>

#include "widgets/volume/cell_colors.hpp"

// NOLINTBEGIN: these are VTK's classes.
class vtkImageSlice;
class vtkRenderer;
class vtkVolume;
// NOLINTEND

namespace warplens::widgets {

enum class RayCaster : std::uint8_t {
  shader,   ///< On the graphics card
  threads,  ///< Skips empty space, which makes it ten times as fast as the shader on software OpenGL
};

/// VTK's props for a reduced volume: its colours, and three planes of its levels. Making one is slow and
/// needs no OpenGL, so a worker does that; then it is for one SceneCanvas.
class SceneModel {
 public:
  /// `geometry` is that of the whole volume, and `levels` colour the planes.
  SceneModel(ColoredCells reduced, Geometry geometry, const ColorTable& levels, RayCaster caster);
  SceneModel(const SceneModel&) = delete;
  SceneModel& operator=(const SceneModel&) = delete;
  ~SceneModel();

  [[nodiscard]] const ColoredCells& reduced() const { return reduced_; }
  [[nodiscard]] const Geometry& geometry() const { return geometry_; }

  void addTo(vtkRenderer& renderer) const;
  /// Through that voxel, or none.
  void setPlanes(const std::optional<Shape>& voxel) const;
  /// A ray for each `coarseness` pixels along a side.
  void setCoarseness(double coarseness) const;

 private:
  /// VTK reads its arrays in place.
  ColoredCells reduced_;
  Geometry geometry_;
  vtkSmartPointer<vtkVolume> volume_;
  std::array<vtkSmartPointer<vtkImageSlice>, 3> planes_;
  /// The shortest edge of a cell, in the scene.
  double cell_ = 1;
};

}  // namespace warplens::widgets
