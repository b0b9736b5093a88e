// Uses the MetaIO library inside ITK for the header. ITK's own reader cannot be stopped.
#include "app/io/volumes/metaimage.hpp"

#include <arrow/io/file.h>
#include <metaImage.h>

#include <format>
#include <fstream>

#include "app/io/basics/errors.hpp"
#include "app/io/stream.hpp"
#include "app/io/volumes/geometry.hpp"
#include "app/io/volumes/rescaled.hpp"
#include "app/io/volumes/scan.hpp"
#include "base/words.hpp"

namespace warplens::io {
namespace {

/// The types are in the order of ScalarType.
constexpr std::array metaTypes{MET_CHAR,   MET_SHORT, MET_INT,        MET_LONG_LONG, MET_UCHAR,
                               MET_USHORT, MET_UINT,  MET_ULONG_LONG, MET_FLOAT,     MET_DOUBLE};

ScalarType typeOf(const MetaImage& image) {
  MET_ValueEnumType type = image.ElementType();
  if (type >= MET_CHAR_ARRAY && type <= MET_DOUBLE_ARRAY)
    type = static_cast<MET_ValueEnumType>(type - MET_CHAR_ARRAY + MET_CHAR);
  // A long has 32 bits in this format.
  if (type == MET_LONG || type == MET_ULONG) type = type == MET_LONG ? MET_INT : MET_UINT;
  const auto* found = std::ranges::find(metaTypes, type);
  if (found == metaTypes.end()) throw Error("its voxels are not plain numbers");
  return static_cast<ScalarType>(found - metaTypes.begin());
}

Geometry geometryOf(const MetaImage& image) {
  Geometry geometry;
  const int axes = std::min(image.NDims(), 3);
  for (int axis = 0; axis < axes; ++axis) {
    geometry.spacing.at(axis) = usableSpacing(image.ElementSpacing(axis));
    geometry.origin.at(axis) = image.Position(axis);
    Vector3 step{};
    for (int world = 0; world < axes; ++world)
      step.at(world) = image.TransformMatrix(axis, world) * (image.ElementSpacing(axis) < 0 ? -1 : 1) + 0;
    pointAlong(geometry, axis, step);
  }
  // As in ITK, the letters only say that there is a patient; the matrix says which way round.
  geometry.anatomical = image.AnatomicalOrientation(0) != MET_ORIENTATION_UNKNOWN;
  if (image.DistanceUnits() != MET_DISTANCE_UNITS_UNKNOWN) {
    geometry.unit = image.DistanceUnitsName();
  } else if (geometry.hasSize()) {
    geometry.unit = "mm";  // The format's custom.
  }
  return geometry;
}

Scan layoutOf(const MetaImage& image) {
  const auto size = [&](int axis) { return axis < image.NDims() ? image.DimSize(axis) : 1; };
  Scan scan{.dimensions = dimensionsOf({size(0), size(1), size(2)}, image.ElementNumberOfChannels()),
            .type = typeOf(image),
            .geometry = geometryOf(image)};
  for (int axis = 3; axis < image.NDims(); ++axis) scan.dimensions.push_back({Axis::frame, size(axis)});
  if (std::isnormal(image.ElementToIntensityFunctionSlope()))
    scan.rescale = {image.ElementToIntensityFunctionSlope(), image.ElementToIntensityFunctionOffset()};
  return scan;
}

/// Numbers stored as text, or in a file for each slice, cannot be streamed, so the library loads them whole.
Volume loadWhole(Reading& reading, const Scan& scan) {
  const auto voxels = hostBuffer<std::byte>(scan.bytes());
  MetaImage image;
  if (!image.Read(reading.path.c_str(), true, voxels.data()))
    throw Error("its data is missing, cut short or damaged");
  image.ElementByteOrderFix();
  return takeVoxels(reading, scan, voxels.data());
}

std::string metaHeaderFor(const Volume& volume, ScalarType type) {
  const std::string& unit = volume.geometry.unit;
  const Geometry geometry = inUnit(volume.geometry, millimetresPer(unit) < 1 ? "um" : "mm");
  const auto spelt = [](const auto& three) { return std::format("{} {} {}", three[0], three[1], three[2]); };
  // Each letter names the side of the patient that an axis starts from.
  std::string sides;
  for (const Vector3& direction : geometry.direction) {
    const auto* main = std::ranges::max_element(direction, {}, [](double part) { return std::abs(part); });
    sides += std::string_view(*main > 0 ? "RAI" : "LPS").at(main - direction.begin());
  }
  return std::format(
      "ObjectType = Image\nNDims = 3\nBinaryData = True\nBinaryDataByteOrderMSB = False\n"
      "TransformMatrix = {} {} {}\nOffset = {}\n{}{}ElementSpacing = {}\nDimSize = {}\nElementType = {}\n"
      "ElementDataFile = LOCAL\n",
      spelt(geometry.direction[0]), spelt(geometry.direction[1]), spelt(geometry.direction[2]),
      spelt(geometry.origin), geometry.anatomical ? "AnatomicalOrientation = " + sides + '\n' : "",
      millimetresPer(unit) > 0 ? "DistanceUnits = " + geometry.unit + '\n' : "", spelt(geometry.spacing),
      spelt(volume.shape), std::string_view(MET_ValueTypeName[metaTypes.at(static_cast<std::size_t>(type))]));
}

}  // namespace

Dataset readMetaImage(Reading& reading) {
  MetaImage image;
  std::ifstream header(reading.path, std::ios::binary);
  if (!image.ReadStream(0, &header, false) || image.NDims() < 1)
    throw Error("this is not a MetaImage file, or its header is damaged");
  const Scan scan = layoutOf(image);
  const std::string name = image.ElementDataFileName();
  if (!image.BinaryData() || name.starts_with("LIST") || name.find('%') != std::string::npos)
    return loadWhole(reading, scan);

  const bool isLocal = inLowerCase(name) == "local";
  const auto file = naming(isLocal ? "its data" : name, [&] {
    return orThrow(arrow::io::ReadableFile::Open(isLocal ? reading.path : reading.path.parent_path() / name));
  });
  const Index size = orThrow(file->GetSize());
  requireRoom(scan.bytes(), size, image.CompressedData());
  Index start = image.HeaderSize();
  if (start < 0) start = image.CompressedData() ? 0 : size - scan.bytes();
  if (start == 0 && isLocal) start = header.good() ? Index{header.tellg()} : size;
  orThrow(file->Seek(start));
  return takeVoxels(reading, scan, image.CompressedData() ? unpacked(file, Packing::gzip) : file,
                    image.BinaryDataByteOrderMSB());
}

void writeMetaImage(const Executor& executor, const std::filesystem::path& path, const Dataset& data) {
  const auto& volume = std::get<Volume>(data);
  const Array values = withRescaleApplied(executor, volume.values);
  writeAfterHeader(executor, path, metaHeaderFor(volume, values.type()), values);
}

}  // namespace warplens::io
