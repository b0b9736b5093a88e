// The header is 256 numbers, as in the MRC2014 standard. ITK's reader knows no half floats, takes all bytes
// as unsigned, and passes over the order of the axes.
#include "app/io/volumes/mrc.hpp"

#include <bit>
#include <format>
#include <numbers>

#include "app/io/basics/names.hpp"
#include "app/io/stream.hpp"
#include "app/io/volumes/geometry.hpp"
#include "app/io/volumes/scan.hpp"
#include "base/error.hpp"

namespace warplens::io {
namespace {

struct MrcHeader {
  using Integers = std::array<std::int32_t, 3>;
  using Reals = std::array<float, 3>;

  /// These two are along columns, rows and sections; `axes` says which of x, y and z those are, from 1.
  Integers size;
  std::int32_t mode;
  Integers start;
  Integers samples;
  Reals cellLengths;
  Reals cellAngles;
  Integers axes;
  float min, max, mean;
  std::int32_t spaceGroup;
  std::int32_t extendedBytes;
  std::array<std::int32_t, 14> extra;
  std::int32_t imodStamp;
  std::int32_t imodFlags;
  std::array<std::int32_t, 9> moreExtra;
  Reals origin;
  std::array<std::int32_t, 204> labels;
};
static_assert(sizeof(MrcHeader) == 1024);

using MrcWords = std::array<std::uint32_t, 256>;

/// Old files have no stamp of their byte order, but small numbers look small only the right way round.
bool isBigEndian(const MrcWords& words) {
  const auto largest = [&](const auto& read) {
    return std::max({read(words[0]), read(words[1]), read(words[2]), read(words[3]), read(words[16])});
  };
  return largest([](std::uint32_t word) { return __builtin_bswap32(word); }) < largest(std::identity{});
}

/// The standard has signed bytes; IMOD marks which it wrote, and older programs show it by their maximum.
bool hasUnsignedBytes(const MrcHeader& header) {
  constexpr std::int32_t imod = 1'146'047'817;
  return header.imodStamp == imod ? (header.imodFlags & 1) == 0 : header.max > 127;
}

ScalarType typeOf(const MrcHeader& header) {
  switch (header.mode) {
    case 0: return hasUnsignedBytes(header) ? ScalarType::uint8 : ScalarType::int8;
    case 1: return ScalarType::int16;
    case 2: return ScalarType::float32;
    case 6:
    case 12: return ScalarType::uint16;
    case 16: return ScalarType::uint8;
    default: throw Error(std::format("its voxels are of MRC mode {}, not plain numbers", header.mode));
  }
}

/// A crystal's cell may be oblique.
std::array<Vector3, 3> cellDirections(const MrcHeader::Reals& degrees) {
  const auto cosine = [&](int i) { return std::sin((90 - degrees.at(i)) * std::numbers::pi / 180); };
  const double sine = std::sqrt(1 - cosine(2) * cosine(2));
  const double across = (cosine(0) - cosine(1) * cosine(2)) / sine;
  const double height = std::sqrt(1 - cosine(1) * cosine(1) - across * across);
  if (!std::isnormal(height)) return Geometry().direction;
  return {{{1, 0, 0}, {cosine(2), sine, 0}, {cosine(1), across, height}}};
}

Geometry geometryOf(const MrcHeader& header) {
  constexpr MrcHeader::Integers inOrder{1, 2, 3};
  const auto& axes = std::ranges::is_permutation(header.axes, inOrder) ? header.axes : inOrder;
  const auto directions = cellDirections(header.cellAngles);
  Geometry geometry;
  for (int axis = 0; axis < 3; ++axis) {
    const int world = axes.at(axis) - 1;
    geometry.spacing.at(axis) =
        usableSpacing(double{header.cellLengths.at(world)} / header.samples.at(world));
    geometry.direction.at(axis) = directions.at(world);
  }
  if (header.cellLengths[0] > 0) geometry.unit = "\u00C5";
  // Microscopists give an origin; crystallographers, the index of the first voxel.
  const auto widened = [](const auto& three) {
    return Vector3{1.0 * three[0], 1.0 * three[1], 1.0 * three[2]};
  };
  const bool hasOrigin = std::isnormal(lengthOf(widened(header.origin)));
  geometry.origin = hasOrigin ? widened(header.origin) : geometry.affine()(widened(header.start));
  return geometry;
}

}  // namespace

Dataset readMrc(Reading& reading) {
  const auto input = openInput(reading.path);
  MrcWords words{};
  if (orThrow(input->Read(sizeof(words), words.data())) < Index{sizeof(words)})
    throw Error("this is not an MRC file, or it is cut short");
  const bool bigEndian = isBigEndian(words);
  for (std::uint32_t& word : words) word = bigEndian ? __builtin_bswap32(word) : word;
  const auto header = std::bit_cast<MrcHeader>(words);
  if (static_cast<std::uint32_t>(header.mode) > 255 || header.extendedBytes < 0)
    throw Error("this is not an MRC file");

  constexpr int firstStackGroup = 401;
  const int perVolume = header.samples[2];
  const bool isStack =
      header.spaceGroup >= firstStackGroup && perVolume > 0 && header.size[2] % perVolume == 0;
  const Shape shape{header.size[0], header.size[1], isStack ? perVolume : header.size[2]};
  const Scan scan{
      .dimensions = dimensionsOf(shape, header.mode == 16 ? 3 : 1, isStack ? header.size[2] / perVolume : 1),
      .type = typeOf(header),
      .holdsHalves = header.mode == 12,
      .geometry = geometryOf(header),
      .lacksSliceSpacing = header.cellLengths[0] > 0 && header.cellLengths[2] == 0 && header.axes[2] == 3};
  requireRoom(scan.bytes(), static_cast<Index>(file_size(reading.path)), hasExtension(reading.path, ".gz"));
  skipBytes(reading.executor, *input, header.extendedBytes);
  return takeVoxels(reading, scan, input, bigEndian);
}

}  // namespace warplens::io
