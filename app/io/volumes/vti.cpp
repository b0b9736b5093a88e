#include "app/io/volumes/vti.hpp"

#include <vtkCellData.h>
#include <vtkCommand.h>
#include <vtkDataArray.h>
#include <vtkDataArraySelection.h>
#include <vtkExecutive.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkMatrix3x3.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkXMLImageDataReader.h>

#include <cstring>
#include <format>

#include "app/io/stream.hpp"
#include "app/io/volumes/geometry.hpp"
#include "app/io/volumes/rescaled.hpp"
#include "app/io/volumes/scan.hpp"
#include "base/error.hpp"

namespace warplens::io {
namespace {

/// Without an observer, VTK prints its errors and goes on.
class VtkFaults : public vtkCommand {
 public:
  static VtkFaults* New() { return new VtkFaults; }  // NOLINT(readability-identifier-naming): for vtkNew.

  void Execute(vtkObject* /*caller*/, unsigned long /*event*/, void* /*message*/) override { any_ = true; }

  void check() const {
    if (any_) throw Error("this is no VTK image, or it is cut short or damaged");
  }

 private:
  bool any_ = false;
};

/// One array of a file, read a slab at a time.
class VtiArray {
 public:
  explicit VtiArray(Reading& reading) {
    reader_->SetReaderErrorObserver(faults_);
    reader_->SetParserErrorObserver(faults_);
    reader_->AddObserver(vtkCommand::ErrorEvent, faults_);
    reader_->GetExecutive()->AddObserver(vtkCommand::ErrorEvent, faults_);
    reader_->SetFileName(reading.path.c_str());
    reader_->UpdateInformation();
    faults_->check();
    reader_->GetOutputInformation(0)->Get(vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT(), extent_.data());
    choose(reading);
  }

  [[nodiscard]] Shape shape() const {
    Shape shape;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const Index cells = Index{extent_.at(2 * axis + 1)} - extent_.at(2 * axis);
      shape.at(axis) = ofCells_ && cells > 0 ? cells : cells + 1;
    }
    return shape;
  }

  vtkDataArray& read(Index first, Index count) {
    std::array extent = extent_;
    extent[4] += static_cast<int>(first);
    extent[5] = std::min(extent_[5], extent[4] + static_cast<int>(count) - (ofCells_ ? 0 : 1));
    static_cast<vtkAlgorithm&>(*reader_).UpdateExtent(extent.data());
    faults_->check();
    const int attributes = ofCells_ ? vtkDataObject::CELL : vtkDataObject::POINT;
    vtkDataArray* array = reader_->GetOutput()->GetAttributes(attributes)->GetArray(0);
    if (array == nullptr || array->GetDataType() == VTK_BIT) throw Error("its voxels are not plain numbers");
    if (array->GetNumberOfTuples() != shape()[0] * shape()[1] * count) throw Error("its extents are damaged");
    return *array;
  }

  /// Once something has been read.
  [[nodiscard]] Geometry geometry() const {
    vtkImageData& image = *reader_->GetOutput();
    Geometry geometry;
    std::array<double, 3> first{};
    for (int axis = 0; axis < 3; ++axis) {
      const double spacing = image.GetSpacing()[axis];
      const auto part = [&](int world) {
        return spacing * image.GetDirectionMatrix()->GetElement(world, axis);
      };
      geometry.spacing.at(axis) = usableSpacing(spacing);
      pointAlong(geometry, axis, {part(0), part(1), part(2)});
      first.at(axis) = extent_.at(std::size_t{2} * axis) + (ofCells_ ? 0.5 : 0);
    }
    image.TransformContinuousIndexToPhysicalPoint(first.data(), geometry.origin.data());
    return geometry;
  }

 private:
  void choose(Reading& reading) {
    const std::array selections{reader_->GetPointDataArraySelection(), reader_->GetCellDataArraySelection()};
    std::vector<Part> parts;
    for (vtkDataArraySelection* selection : selections) {
      for (int i = 0; i < selection->GetNumberOfArrays(); ++i) parts.push_back({selection->GetArrayName(i)});
      selection->DisableAllArrays();
    }
    if (parts.empty()) throw Error("it has no array of values");
    const std::size_t chosen = reading.choose("dataset", reading.options.dataset, parts, "arrays");
    ofCells_ = std::cmp_greater_equal(chosen, selections[0]->GetNumberOfArrays());
    selections.at(ofCells_ ? 1 : 0)->EnableArray(parts[chosen].name.c_str());
  }

  vtkNew<VtkFaults> faults_;
  vtkNew<vtkXMLImageDataReader> reader_;
  std::array<int, 6> extent_{};
  bool ofCells_ = false;
};

ScalarType typeOf(vtkDataArray& array) {
  if (array.GetDataType() == VTK_FLOAT) return ScalarType::float32;
  if (array.GetDataType() == VTK_DOUBLE) return ScalarType::float64;
  const auto narrowest = array.GetDataTypeMin() < 0 ? ScalarType::int8 : ScalarType::uint8;
  return static_cast<ScalarType>(static_cast<int>(narrowest) +
                                 std::countr_zero(static_cast<unsigned>(array.GetDataTypeSize())));
}

std::string vtiHeaderFor(const Volume& volume, const Array& values) {
  constexpr std::array typeNames{"Int8",   "Int16",  "Int32",  "Int64",   "UInt8",
                                 "UInt16", "UInt32", "UInt64", "Float32", "Float64"};
  const Vector3& spacing = volume.geometry.spacing;
  const Vector3& origin = volume.geometry.origin;
  std::string matrix;
  for (int world = 0; world < 3; ++world) {
    for (const Vector3& axis : volume.geometry.direction)
      matrix += std::format("{}{}", matrix.empty() ? "" : " ", axis.at(world));
  }
  const auto byteCount = std::bit_cast<std::array<char, 8>>(voxelCount(volume.shape) * sizeOf(values.type()));
  return std::format(
      R"(<?xml version="1.0"?>
<VTKFile type="ImageData" version="1.0" byte_order="LittleEndian" header_type="UInt64">
  <ImageData WholeExtent="{0}" Origin="{1} {2} {3}" Spacing="{4} {5} {6}" Direction="{7}">
    <Piece Extent="{0}">
      <PointData Scalars="values">
        <DataArray type="{8}" Name="values" format="appended" offset="0"/>
      </PointData>
    </Piece>
  </ImageData>
  <AppendedData encoding="raw">
_{9})",
      std::format("0 {} 0 {} 0 {}", volume.shape[0] - 1, volume.shape[1] - 1, volume.shape[2] - 1), origin[0],
      origin[1], origin[2], spacing[0], spacing[1], spacing[2], matrix,
      typeNames.at(static_cast<std::size_t>(values.type())),
      std::string_view(byteCount.begin(), byteCount.end()));
}

}  // namespace

Dataset readVti(Reading& reading) {
  VtiArray source(reading);
  // VTK allocates before it reads. Its best packing, LZMA, is some ten times as tight as deflate.
  const Scan ofBytes{dimensionsOf(source.shape())};
  requireRoom(ofBytes.bytes() / 10, static_cast<Index>(file_size(reading.path)), true);

  vtkDataArray& first = source.read(0, 1);
  const Scan scan{.dimensions = dimensionsOf(source.shape(), first.GetNumberOfComponents()),
                  .type = typeOf(first),
                  .geometry = source.geometry()};
  const auto read = [&](Index plane, Index count, std::byte* to) {
    std::memcpy(to, source.read(plane, count).GetVoidPointer(0), count * scan.planeBytes());
  };
  return takeVoxels(reading, scan, {read, 4 * bytesPerStep / scan.planeBytes(), false});
}

// Written here, so that the voxels can stream from the device.
void writeVti(const Executor& executor, const std::filesystem::path& path, const Dataset& data) {
  const auto& volume = std::get<Volume>(data);
  const Array values = withRescaleApplied(executor, volume.values);
  writeAfterHeader(executor, path, vtiHeaderFor(volume, values), values, "\n  </AppendedData>\n</VTKFile>\n");
}

}  // namespace warplens::io
