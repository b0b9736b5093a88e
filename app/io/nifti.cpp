// Uses the NIfTI library inside ITK for the header alone. ITK's own reader widens scaled integers to float32,
// turns NaN into 0, accepts a file that is cut short, and cannot be stopped.
#include "app/io/nifti.hpp"

#include <arrow/buffer.h>
#include <nifti1_io.h>

#include <algorithm>
#include <cstring>
#include <format>
#include <utility>

#include "app/io/geometry.hpp"
#include "app/io/stream.hpp"
#include "compute/core/error.hpp"

namespace warplens::io {
namespace {

constexpr int headerSize = sizeof(nifti_1_header);
/// Four bytes after the header say whether extensions follow.
constexpr int earliestData = headerSize + 4;

/// In the order of ScalarType.
constexpr std::array<short, 10> niftiTypes{DT_INT8,   DT_INT16,  DT_INT32,  DT_INT64,   DT_UINT8,
                                           DT_UINT16, DT_UINT32, DT_UINT64, DT_FLOAT32, DT_FLOAT64};
/// At the positions of NIfTI's codes.
constexpr std::array<std::string_view, 4> unitNames{Geometry::unknownUnit, "m", "mm", "um"};

struct NiftiHeader {
  nifti_1_header fields{};
  bool swapped = false;
};

NiftiHeader readNiftiHeader(arrow::io::InputStream& input) {
  NiftiHeader header;
  const Index length = orThrow(input.Read(headerSize, &header.fields));
  if (std::memcmp(&header.fields.data_type, "n+2", 4) == 0)
    throw Error("NIfTI-2 cannot be read; save it as NIfTI-1");
  if (length < headerSize || std::memcmp(&header.fields.magic, "n+1", 4) != 0)
    throw Error("this is not a NIfTI file");
  header.swapped = header.fields.sizeof_hdr != headerSize;
  if (header.swapped) swap_nifti_header(&header.fields, 1);
  return header;
}

Shape shapeOf(const nifti_1_header& header) {
  const int dimensions = header.dim[0];
  if (dimensions < 1 || dimensions > 7) throw Error("the NIfTI header is damaged");
  Shape shape{1, 1, 1};
  for (int axis = 0; axis < dimensions; ++axis) {
    const Index size = header.dim[axis + 1];
    if (axis >= 3 && size > 1)
      throw Error(std::format("it is a series of {} volumes; save one of them", size));
    if (axis >= 3) continue;
    if (size < 1) throw Error("the volume is empty");
    shape.at(axis) = size;
  }
  return shape;
}

ScalarType typeOf(const nifti_1_header& header) {
  const auto* found = std::ranges::find(niftiTypes, header.datatype);
  if (found == niftiTypes.end()) {
    throw Error(std::format("its voxels are {}, not plain numbers", nifti_datatype_string(header.datatype)));
  }
  return static_cast<ScalarType>(found - niftiTypes.begin());
}

/// A slope of 0 or NaN means that the values are as stored.
Rescale rescaleOf(const nifti_1_header& header) {
  if (header.scl_slope == 0 || !std::isfinite(header.scl_slope)) return {};
  return {header.scl_slope, std::isfinite(header.scl_inter) ? header.scl_inter : 0};
}

mat44 affineOf(const nifti_1_header& header, const Vector3& spacing) {
  if (header.sform_code <= 0) {
    return nifti_quatern_to_mat44(header.quatern_b, header.quatern_c, header.quatern_d, header.qoffset_x,
                                  header.qoffset_y, header.qoffset_z, static_cast<float>(spacing[0]),
                                  static_cast<float>(spacing[1]), static_cast<float>(spacing[2]),
                                  header.pixdim[0]);
  }
  mat44 affine{};
  std::ranges::copy(header.srow_x, std::begin(affine.m[0]));
  std::ranges::copy(header.srow_y, std::begin(affine.m[1]));
  std::ranges::copy(header.srow_z, std::begin(affine.m[2]));
  return affine;
}

Geometry geometryOf(const nifti_1_header& header) {
  Geometry geometry;
  for (int axis = 0; axis < 3; ++axis) geometry.spacing.at(axis) = usableSpacing(header.pixdim[axis + 1]);
  if (const std::size_t unit = XYZT_TO_SPACE(header.xyzt_units); unit < unitNames.size()) {
    geometry.unit = unitNames.at(unit);
  }
  geometry.anatomical = header.sform_code > 0 || header.qform_code > 0;
  if (!geometry.anatomical) return geometry;

  const mat44 affine = affineOf(header, geometry.spacing);
  for (int axis = 0; axis < 3; ++axis) {
    // Some programs set the affine and leave the spacing. Where the two agree, the latter is less rounded.
    const double length = std::hypot(affine.m[0][axis], affine.m[1][axis], affine.m[2][axis]);
    double& spacing = geometry.spacing.at(axis);
    if (std::isnormal(length) && std::abs(length / spacing - 1) > 1e-3) spacing = length;
  }
  for (int world = 0; world < 3; ++world) {
    geometry.origin.at(world) = affine.m[world][3];
    for (int axis = 0; axis < 3; ++axis) {
      geometry.direction.at(axis).at(world) = affine.m[world][axis] / geometry.spacing.at(axis);
    }
  }
  flipWorldAxis(geometry, 0);
  flipWorldAxis(geometry, 1);
  return geometry;
}

void setPlacement(Geometry geometry, nifti_1_header& header) {
  flipWorldAxis(geometry, 0);
  flipWorldAxis(geometry, 1);
  mat44 affine{};
  for (int world = 0; world < 3; ++world) {
    affine.m[world][3] = static_cast<float>(geometry.origin.at(world));
    for (int axis = 0; axis < 3; ++axis) {
      affine.m[world][axis] =
          static_cast<float>(geometry.direction.at(axis).at(world) * geometry.spacing.at(axis));
    }
  }
  std::ranges::copy(affine.m[0], std::begin(header.srow_x));
  std::ranges::copy(affine.m[1], std::begin(header.srow_y));
  std::ranges::copy(affine.m[2], std::begin(header.srow_z));
  nifti_mat44_to_quatern(affine, &header.quatern_b, &header.quatern_c, &header.quatern_d, &header.qoffset_x,
                         &header.qoffset_y, &header.qoffset_z, nullptr, nullptr, nullptr, &header.pixdim[0]);
  header.qform_code = header.sform_code = NIFTI_XFORM_SCANNER_ANAT;
}

/// NIfTI has codes for three units only.
Geometry inNiftiUnit(Geometry geometry) {
  if (geometry.unit == "m" || millimetresPer(geometry.unit) == 0) return geometry;
  const char* unit = millimetresPer(geometry.unit) < 1 ? "um" : "mm";
  const double factor = conversionFactor(std::exchange(geometry.unit, unit), unit);
  for (double& length : geometry.spacing) length *= factor;
  for (double& length : geometry.origin) length *= factor;
  return geometry;
}

nifti_1_header headerFor(const Volume& volume) {
  const Geometry geometry = inNiftiUnit(volume.geometry);
  const auto* unit = std::ranges::find(unitNames, geometry.unit);
  nifti_1_header header{
      .sizeof_hdr = headerSize,
      .dim = {3, 1, 1, 1, 1, 1, 1, 1},
      .datatype = niftiTypes.at(static_cast<std::size_t>(volume.values.type())),
      .bitpix = static_cast<short>(8 * sizeOf(volume.values.type())),
      .pixdim = {1},
      .vox_offset = earliestData,
      .scl_slope = static_cast<float>(volume.values.rescale().slope),
      .scl_inter = static_cast<float>(volume.values.rescale().intercept),
      .xyzt_units = static_cast<char>(unit == unitNames.end() ? 0 : unit - unitNames.begin()),
      .magic = "n+1"};
  for (int axis = 0; axis < 3; ++axis) {
    if (volume.shape.at(axis) > std::numeric_limits<short>::max()) {
      throw Error("NIfTI holds at most 32,767 voxels along an axis; write NRRD instead");
    }
    header.dim[axis + 1] = static_cast<short>(volume.shape.at(axis));
    header.pixdim[axis + 1] = static_cast<float>(geometry.spacing.at(axis));
  }
  const Geometry unplaced;
  if (geometry.anatomical || geometry.origin != unplaced.origin || geometry.direction != unplaced.direction) {
    setPlacement(geometry, header);
  }
  return header;
}

}  // namespace

Contents readNifti(const Executor& executor, const std::filesystem::path& path,
                   const ReadOptions& /*options*/) {
  const auto input = openInput(path);
  const auto [header, swapped] = readNiftiHeader(*input);
  const Shape shape = shapeOf(header);
  const ScalarType type = typeOf(header);
  const Index bytes = checkedByteCount(shape, type, path, hasExtension(path, ".gz"));

  constexpr float latestData = 1 << 30;
  if (!(header.vox_offset < latestData)) throw Error("the NIfTI header is damaged");
  orThrow(input->Advance(std::llround(std::max<float>(header.vox_offset, earliestData)) - headerSize));
  const Array values(type, readNumbers(executor, *input, bytes, type, swapped), {}, rescaleOf(header));
  return {Volume{shape, values, geometryOf(header)}};
}

void writeNifti(const Executor& executor, const std::filesystem::path& path, const Dataset& data) {
  const auto& volume = std::get<Volume>(data);
  const nifti_1_header header = headerFor(volume);
  const auto output = openOutput(path);
  orThrow(output->Write(&header, headerSize));
  orThrow(output->Write(std::string(earliestData - headerSize, '\0')));
  writeNumbers(executor, *output, volume.values);
  orThrow(output->Close());
}

}  // namespace warplens::io
