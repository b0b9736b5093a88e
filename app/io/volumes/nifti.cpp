// Uses the NIfTI library inside ITK for the header alone. ITK's own reader widens scaled integers to float32,
// turns NaN into 0, accepts a file that is cut short, and cannot be stopped.
#include "app/io/volumes/nifti.hpp"

#include <arrow/buffer.h>
#include <nifti1_io.h>

#include <algorithm>
#include <cstring>
#include <format>
#include <ranges>
#include <utility>

#include "app/io/basics/names.hpp"
#include "app/io/stream.hpp"
#include "app/io/volumes/geometry.hpp"
#include "app/io/volumes/nifti_placement.hpp"
#include "app/io/volumes/rescaled.hpp"
#include "app/io/volumes/scan.hpp"
#include "base/error.hpp"

namespace warplens::io {
namespace {

constexpr int headerSize = sizeof(nifti_1_header);
/// Four bytes after the header say whether extensions follow.
constexpr int earliestData = headerSize + 4;

/// The types are in the order of ScalarType.
constexpr std::array<short, 10> niftiTypes{DT_INT8,   DT_INT16,  DT_INT32,  DT_INT64,   DT_UINT8,
                                           DT_UINT16, DT_UINT32, DT_UINT64, DT_FLOAT32, DT_FLOAT64};
/// NIfTI's code for a unit is its index here.
constexpr std::array<std::string_view, 4> unitNames{Geometry::unknownUnit, "m", "mm", "um"};

struct NiftiHeader {
  nifti_1_header fields{};
  /// Wider than those among the fields, for NIfTI-2.
  std::array<Index, 8> dim{};
  double dataOffset = 0;
  bool swapped = false;
  bool hasData = true;
};

/// The library knows no NIfTI-2, which has the same fields in other places and wider types.
NiftiHeader fromNifti2(std::string bytes) {
  constexpr int size = 540;
  if (bytes.size() < size) throw Error("it is cut short: it ends within the header");
  NiftiHeader header{.swapped = bytes[0] == 0, .hasData = bytes[5] == '+'};
  const auto at = [&]<class T>(std::size_t offset, T value) {
    if (header.swapped) std::reverse(&bytes[offset], &bytes[offset + sizeof(T)]);
    std::memcpy(&value, &bytes[offset], sizeof(T));
    return value;
  };
  const auto reals = [&](std::size_t offset, std::initializer_list<std::span<float>> targets) {
    for (float& target : std::views::join(targets))
      target = static_cast<float>(at(std::exchange(offset, offset + 8), double{}));
  };
  nifti_1_header& fields = header.fields;
  fields.datatype = at(12, short{});
  for (std::size_t i = 0; i < header.dim.size(); ++i) header.dim.at(i) = at(16 + 8 * i, Index{});
  reals(104, {fields.pixdim});
  header.dataOffset = static_cast<double>(at(168, Index{}));
  reals(176, {{&fields.scl_slope, 1}, {&fields.scl_inter, 1}});
  fields.qform_code = static_cast<short>(at(344, int{}));
  fields.sform_code = static_cast<short>(at(348, int{}));
  reals(352, {{&fields.quatern_b, 1}, {&fields.quatern_c, 1}, {&fields.quatern_d, 1}});
  reals(376, {{&fields.qoffset_x, 1}, {&fields.qoffset_y, 1}, {&fields.qoffset_z, 1}});
  reals(400, {fields.srow_x, fields.srow_y, fields.srow_z});
  fields.xyzt_units = static_cast<char>(at(500, int{}));
  return header;
}

NiftiHeader readNiftiHeader(const std::filesystem::path& path) {
  const std::string bytes = orThrow(openInput(path)->Read(1024))->ToString();
  if (bytes.size() < headerSize) throw Error("this is not a NIfTI file, or it is cut short");
  if (bytes.substr(4, 3) == "n+2" || bytes.substr(4, 3) == "ni2") return fromNifti2(bytes);

  NiftiHeader header;
  nifti_1_header& fields = header.fields;
  std::memcpy(&fields, bytes.data(), headerSize);
  header.swapped = fields.sizeof_hdr != headerSize;
  if (header.swapped) swap_nifti_header(&fields, 1);
  if (fields.sizeof_hdr != headerSize) throw Error("this is not a NIfTI file");
  header.hasData = NIFTI_VERSION(fields) > 0 && NIFTI_ONEFILE(fields);
  // Analyze has other things in these places.
  if (NIFTI_VERSION(fields) == 0) fields.qform_code = fields.sform_code = fields.xyzt_units = 0;
  std::ranges::copy(fields.dim, header.dim.begin());
  header.dataOffset = std::max<float>(fields.vox_offset, header.hasData ? earliestData : 0);
  return header;
}

std::filesystem::path imageBeside(const std::filesystem::path& header) {
  const std::filesystem::path plain = withoutGz(header);
  for (const char* extension : {".img", ".IMG", ".img.gz"}) {
    if (auto image = std::filesystem::path(plain).replace_extension(extension); exists(image)) return image;
  }
  throw Error(std::format("its voxels are in {}.img, which is not beside it", plain.stem().string()));
}

Scan layoutOf(const NiftiHeader& header) {
  const Index rank = header.dim[0];
  if (rank < 1 || rank > 7) throw Error("the NIfTI header is damaged");
  // Some programs leave 0 for a dimension that they do not use.
  const auto size = [&](int i) {
    return i > rank || (i > 3 && header.dim.at(i) == 0) ? 1 : header.dim.at(i);
  };
  const short code = header.fields.datatype;
  const bool isColour = code == DT_RGB24 || code == DT_RGBA32;
  const auto* type = std::ranges::find(niftiTypes, isColour ? DT_UINT8 : code);
  if (type == niftiTypes.end())
    throw Error(std::format("its voxels are {}, not plain numbers", nifti_datatype_string(code)));

  const Index colours = code == DT_RGBA32 ? 4 : 3;
  Scan scan{dimensionsOf({size(1), size(2), size(3)}, isColour ? colours : 1, size(4)),
            static_cast<ScalarType>(type - niftiTypes.begin())};
  if (isColour) scan.channelNames = colourNames(colours);
  for (int i = 5; i <= rank; ++i) scan.dimensions.push_back({Axis::channel, size(i)});
  return scan;
}

/// A slope of 0 or NaN means that the values are as stored.
Rescale rescaleOf(const nifti_1_header& header) {
  if (header.scl_slope == 0 || !std::isfinite(header.scl_slope)) return {};
  return {header.scl_slope, std::isfinite(header.scl_inter) ? header.scl_inter : 0};
}

/// NIfTI has codes for three units only.
Geometry inNiftiUnit(const Geometry& geometry) {
  return geometry.unit == "m" ? geometry : inUnit(geometry, millimetresPer(geometry.unit) < 1 ? "um" : "mm");
}

nifti_1_header niftiHeaderFor(const Volume& volume) {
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
  setPlacement(geometry, header);
  return header;
}

}  // namespace

Dataset readNifti(Reading& reading) {
  const NiftiHeader header = readNiftiHeader(reading.path);
  Scan scan = layoutOf(header);
  scan.rescale = rescaleOf(header.fields);
  scan.geometry = placementOf(header.fields);
  if (const std::size_t unit = XYZT_TO_SPACE(header.fields.xyzt_units); unit < unitNames.size())
    scan.geometry.unit = unitNames.at(unit);
  scan.lacksSliceSpacing = header.fields.sform_code <= 0 && header.fields.qform_code <= 0 &&
                           !std::isnormal(header.fields.pixdim[3]);

  constexpr double latestData = 1 << 30;
  const bool isPlausible = header.dataOffset >= 0 && header.dataOffset < latestData;
  if (!isPlausible) throw Error("the NIfTI header is damaged");
  const std::filesystem::path data = header.hasData ? reading.path : imageBeside(reading.path);
  requireRoom(scan.bytes(), static_cast<Index>(file_size(data)), hasExtension(data, ".gz"));
  const auto input = openInput(data);
  skipBytes(reading.executor, *input, std::llround(header.dataOffset));
  return takeVoxels(reading, scan, input, header.swapped);
}

void writeNifti(const Executor& executor, const std::filesystem::path& path, const Dataset& data) {
  Volume volume = std::get<Volume>(data);
  const auto [slope, intercept] = volume.values.rescale();
  if (static_cast<float>(slope) != slope || static_cast<float>(intercept) != intercept)
    volume.values = withRescaleApplied(executor, volume.values);
  const nifti_1_header header = niftiHeaderFor(volume);
  std::string bytes(earliestData, '\0');
  std::memcpy(bytes.data(), &header, headerSize);
  writeAfterHeader(executor, path, bytes, volume.values);
}

}  // namespace warplens::io
