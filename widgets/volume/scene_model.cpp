#include "widgets/volume/scene_model.hpp"

#include <vtkFixedPointVolumeRayCastMapper.h>
#include <vtkGPUVolumeRayCastMapper.h>
#include <vtkImageData.h>
#include <vtkImageProperty.h>
#include <vtkImageSlice.h>
#include <vtkImageSliceMapper.h>
#include <vtkLookupTable.h>
#include <vtkMatrix4x4.h>
#include <vtkObjectFactory.h>
#include <vtkPiecewiseFunction.h>
#include <vtkPointData.h>
#include <vtkRenderer.h>
#include <vtkUnsignedCharArray.h>
#include <vtkVolume.h>
#include <vtkVolumeProperty.h>
#include <vtkVolumeRayCastSpaceLeapingImageFilter.h>

#include "widgets/volume/scene_camera.hpp"

namespace warplens::widgets {
namespace {

/// Does ahead of time what VTK's does in its first frame, which takes a second.
class PreparedCaster : public vtkFixedPointVolumeRayCastMapper {
 public:
  static PreparedCaster* New() { VTK_STANDARD_NEW_BODY(PreparedCaster); }  // NOLINT: as VTK has it.

  void prepare(vtkVolume* volume) {
    // With more, VTK starts each thread at a wrong place in RGBA data, and skips space that is not empty.
    SpaceLeapFilter->SetEnableSMP(false);
    SpaceLeapFilter->SetNumberOfThreads(1);
    CurrentScalars = GetInput()->GetPointData()->GetScalars();
    UpdateColorTable(volume);
    UpdateGradients(volume);
    UpdateMinMaxVolume(volume);
  }
};

/// The cells at their true spacing, so that shading is right; `turn` then takes them to the scene.
struct CellGrid {
  Shape shape;
  Vector3 spacing{};
  Vector3 origin{};
  vtkNew<vtkMatrix4x4> turn;

  CellGrid(const ColoredCells& reduced, const Geometry& geometry) : shape(reduced.shape) {
    SceneCamera camera;
    camera.frame(reduced.box, geometry);
    for (int axis = 0; axis < 3; ++axis) {
      const QVector3D voxel = camera.toScene().column(axis).toVector3D();
      spacing.at(axis) = voxel.length() * static_cast<double>(reduced.step.at(axis));
      origin.at(axis) =
          voxel.length() * static_cast<double>(reduced.step.at(axis) - reduced.box.shape.at(axis)) / 2;
      for (int world = 0; world < 3; ++world) turn->SetElement(world, axis, voxel[world] / voxel.length());
    }
  }

  /// With `rim` more cells on every side.
  [[nodiscard]] vtkNew<vtkImageData> imageOf(std::uint8_t* bytes, int channels, int rim) const {
    const auto side = [&](int axis) { return static_cast<int>(shape.at(axis)) + 2 * rim; };
    const auto start = [&](int axis) { return origin.at(axis) - rim * spacing.at(axis); };
    vtkNew<vtkImageData> image;
    image->SetDimensions(side(0), side(1), side(2));
    image->SetSpacing(spacing.data());
    image->SetOrigin(start(0), start(1), start(2));
    const vtkNew<vtkUnsignedCharArray> scalars;
    scalars->SetNumberOfComponents(channels);
    scalars->SetArray(bytes, image->GetNumberOfPoints() * channels, 1);
    image->GetPointData()->SetScalars(scalars);
    return image;
  }
};

vtkNew<vtkLookupTable> lookupTableOf(const ColorTable& levels) {
  vtkNew<vtkLookupTable> table;
  table->SetNumberOfTableValues(std::ssize(levels));
  table->SetRange(0, 255);
  for (vtkIdType level = 0; const Rgba& color : levels)
    table->SetTableValue(level++, color[0] / 255.0, color[1] / 255.0, color[2] / 255.0);
  return table;
}

void setMaterial(vtkVolumeProperty& property, double cell) {
  // From a cell's alpha to how much of the light a cell's length stops.
  const vtkNew<vtkPiecewiseFunction> opacity;
  for (const auto& [alpha, stopped] :
       {std::pair{0, 0.0}, {6, 0.0}, {40, 0.015}, {80, 0.12}, {128, 0.7}, {170, 1.0}, {255, 1.0}})
    opacity->AddPoint(alpha, stopped);
  property.IndependentComponentsOff();
  property.SetScalarOpacity(opacity);
  // One caster reads that of the first channel, and the other that of the last.
  for (const int channel : {0, 3}) property.SetScalarOpacityUnitDistance(channel, cell);
  property.SetInterpolationTypeToLinear();
  property.ShadeOn();
  property.SetAmbient(0.28);
  property.SetDiffuse(0.75);
  property.SetSpecular(0.15);
  property.SetSpecularPower(20);
}

/// VTK's two casters have these in common, but no base class that does.
template <class Visit>
void visitCaster(vtkVolume& volume, const Visit& visit) {
  if (auto* shader = vtkGPUVolumeRayCastMapper::SafeDownCast(volume.GetMapper())) {
    visit(*shader);
  } else {
    visit(*vtkFixedPointVolumeRayCastMapper::SafeDownCast(volume.GetMapper()));
  }
}

}  // namespace

SceneModel::SceneModel(ColoredCells reduced, Geometry geometry, const ColorTable& levels, RayCaster caster)
    : reduced_(std::move(reduced)), geometry_(std::move(geometry)), volume_(vtkNew<vtkVolume>()) {
  const CellGrid grid(reduced_, geometry_);
  cell_ = std::ranges::min(grid.spacing);
  setMaterial(*volume_->GetProperty(), cell_);
  volume_->SetUserMatrix(grid.turn);
  const auto threads = caster == RayCaster::threads ? vtkSmartPointer<PreparedCaster>::New() : nullptr;
  if (threads != nullptr) {
    volume_->SetMapper(threads);
  } else {
    const vtkNew<vtkGPUVolumeRayCastMapper> shader;
    shader->SetScalarOpacityRangeType(
        vtkGPUVolumeRayCastMapper::NATIVE);  // Not stretched over the alphas in use.
    volume_->SetMapper(shader);
  }
  visitCaster(*volume_, [&](auto& mapper) {
    mapper.SetInputData(grid.imageOf(reduced_.colors.front().data(), 4, 1));
    mapper.AutoAdjustSampleDistancesOff();
  });
  setCoarseness(1);
  if (threads != nullptr) threads->prepare(volume_);

  const vtkNew<vtkImageData> image = grid.imageOf(reduced_.levels.data(), 1, 0);
  const vtkNew<vtkLookupTable> table = lookupTableOf(levels);
  for (int axis = 0; vtkSmartPointer<vtkImageSlice>& plane : planes_) {
    const vtkNew<vtkImageSliceMapper> mapper;
    mapper->SetOrientation(axis++);
    mapper->SetInputData(image);
    plane = vtkNew<vtkImageSlice>();
    plane->SetMapper(mapper);
    plane->GetProperty()->SetLookupTable(table);
    plane->GetProperty()->UseLookupTableScalarRangeOn();
    plane->SetUserMatrix(grid.turn);
  }
  setPlanes({});
}

SceneModel::~SceneModel() = default;

void SceneModel::addTo(vtkRenderer& renderer) const {
  renderer.AddVolume(volume_);
  for (vtkImageSlice* plane : planes_) renderer.AddViewProp(plane);
}

void SceneModel::setPlanes(const std::optional<Shape>& voxel) const {
  for (int axis = 0; axis < 3; ++axis) {
    const Index index = voxel ? voxel->at(axis) - reduced_.box.first.at(axis) : -1;
    const bool shown = index >= 0 && index < reduced_.box.shape.at(axis);
    planes_.at(axis)->SetVisibility(shown ? 1 : 0);
    if (shown) {
      vtkImageSliceMapper::SafeDownCast(planes_.at(axis)->GetMapper())
          ->SetSliceNumber(static_cast<int>(index / reduced_.step.at(axis)));
    }
  }
}

void SceneModel::setCoarseness(double coarseness) const {
  visitCaster(*volume_, [&](auto& mapper) {
    mapper.SetImageSampleDistance(static_cast<float>(coarseness));
    mapper.SetSampleDistance(static_cast<float>(0.7 * cell_));
  });
}

}  // namespace warplens::widgets
