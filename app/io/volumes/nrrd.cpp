// Reads with the NrrdIO library inside ITK. ITK's own reader drops the unit, and cannot be stopped.
#include "app/io/volumes/nrrd.hpp"

#include <NrrdIO.h>
#include <arrow/io/file.h>
#include <unistd.h>

#include <algorithm>
#include <format>
#include <mutex>

#include "app/io/stream.hpp"
#include "app/io/volumes/geometry.hpp"
#include "app/io/volumes/rescaled.hpp"
#include "app/io/volumes/scan.hpp"
#include "app/io/volumes/watched_file.hpp"
#include "base/error.hpp"

namespace warplens::io {
namespace {

/// The types are in the order of ScalarType.
constexpr std::array nrrdTypes{nrrdTypeChar,   nrrdTypeShort, nrrdTypeInt,    nrrdTypeLLong, nrrdTypeUChar,
                               nrrdTypeUShort, nrrdTypeUInt,  nrrdTypeULLong, nrrdTypeFloat, nrrdTypeDouble};

struct Loaded {
  std::shared_ptr<Nrrd> nrrd{nrrdNew(), nrrdNuke};
  std::shared_ptr<NrrdIoState> state{nrrdIoStateNew(), nrrdIoStateNix};
  /// Where the data starts, if only the header was read and it lies in one file.
  std::shared_ptr<arrow::io::ReadableFile> data;
};

/// Takes over the data file that the library has left open.
std::shared_ptr<arrow::io::ReadableFile> takeDataFile(NrrdIoState& state, const std::filesystem::path& path,
                                                      const std::FILE* header) {
  std::FILE* const data = std::exchange(state.dataFile, nullptr);
  const std::unique_ptr<std::FILE, decltype(&airFclose)> detached(data == header ? nullptr : data, airFclose);
  if (data == nullptr) return nullptr;
  const Index start = ftello(data);
  auto file = orThrow(detached ? arrow::io::ReadableFile::Open(dup(fileno(data)))
                               : arrow::io::ReadableFile::Open(path));
  orThrow(file->Seek(start));
  return file;
}

/// The library lists its calls from the outermost in. The last line has the cause, after the function's name.
std::string takeCause() {
  const std::unique_ptr<char, void (*)(void*)> log(biffGetDone(NRRD), std::free);
  std::string_view cause(log.get());
  cause = cause.substr(0, cause.find_last_not_of('\n') + 1);
  cause.remove_prefix(cause.rfind("[nrrd]"));
  return std::string(cause.substr(cause.find(": ") + 2));
}

Loaded load(const Executor& executor, const std::filesystem::path& path, bool withData) {
  static std::mutex errorLogIsGlobal;
  const std::scoped_lock lock(errorLogIsGlobal);

  Loaded loaded;
  loaded.state->skipData = loaded.state->keepNrrdDataFileOpen = withData ? 0 : 1;
  loaded.state->path = airStrdup(std::filesystem::absolute(path).parent_path().c_str());
  const WatchedFile file(executor, path);
  if (nrrdRead(loaded.nrrd.get(), file.get(), loaded.state.get()) == 0) {
    loaded.data = takeDataFile(*loaded.state, path, file.get());
    return loaded;
  }

  const std::string cause = takeCause();
  executor.checkStop();
  throw Error(std::format("the NRRD {} ({})",
                          withData ? "data is cut short or damaged" : "header cannot be read", cause));
}

ScalarType typeOf(const Nrrd& nrrd) {
  const auto* found = std::ranges::find(nrrdTypes, nrrd.type);
  if (found == nrrdTypes.end()) throw Error("its voxels are not plain numbers");
  return static_cast<ScalarType>(found - nrrdTypes.begin());
}

bool isDomainAxis(const NrrdAxisInfo& axis) {
  return axis.kind == nrrdKindUnknown || nrrdKindIsDomain(axis.kind) != 0;
}

/// Directions tell this best, then spacings, and then the kinds of the axes.
bool mayBeSpatial(const Nrrd& nrrd, const NrrdAxisInfo& axis) {
  const std::span axes(nrrd.axis, nrrd.dim);
  const auto hasDirection = [](const NrrdAxisInfo& one) { return std::isfinite(one.spaceDirection[0]); };
  if (nrrd.spaceDim > 0 && std::ranges::any_of(axes, hasDirection)) return hasDirection(axis);
  const auto mayBeSpace = [](const NrrdAxisInfo& one) {
    return isDomainAxis(one) && one.kind != nrrdKindTime;
  };
  if (std::ranges::count_if(axes, mayBeSpace) <= 3) return isDomainAxis(axis);
  const auto hasSpacing = [](const NrrdAxisInfo& one) { return std::isfinite(one.spacing); };
  if (std::ranges::count_if(axes, hasSpacing) == 3) return hasSpacing(axis);
  const bool isUnnamedColour = axis.kind == nrrdKindUnknown && &axis == axes.data() && axis.size <= 4;
  return isDomainAxis(axis) && !isUnnamedColour;
}

/// The first three that are neither colours nor a list are x, y and z. Time is among them only if nothing
/// else can be z.
std::vector<Dimension> dimensionsIn(const Nrrd& nrrd) {
  const std::span axes(nrrd.axis, nrrd.dim);
  const bool timeIsSpare = std::ranges::count_if(axes, isDomainAxis) > 3;
  std::vector<Dimension> dimensions;
  int spatial = 0;
  for (const NrrdAxisInfo& axis : axes) {
    const auto size = static_cast<Index>(axis.size);
    const bool isTime = axis.kind == nrrdKindTime;
    const bool staysTime = isTime && (timeIsSpare || spatial < 2) && nrrd.dim > 2;
    if (spatial < 3 && mayBeSpatial(nrrd, axis) && !staysTime) {
      dimensions.push_back({static_cast<Axis>(spatial++), size});
    } else {
      const bool isSeries = isTime || axis.kind == nrrdKindList || (isDomainAxis(axis) && spatial == 3);
      dimensions.push_back({isSeries ? Axis::frame : Axis::channel, size});
    }
  }
  while (spatial < 3) dimensions.push_back({static_cast<Axis>(spatial++), 1});
  return dimensions;
}

std::vector<const NrrdAxisInfo*> spatialAxes(const Nrrd& nrrd, std::span<const Dimension> dimensions) {
  std::vector<const NrrdAxisInfo*> axes;
  for (unsigned i = 0; i < nrrd.dim; ++i) {
    if (dimensions[i].axis <= Axis::z) axes.push_back(&nrrd.axis[i]);
  }
  return axes;
}

std::string_view orEmpty(const char* text) {
  return text == nullptr ? "" : text;
}

/// A file may give the extent of an axis in place of its spacing. NaN means that it gives neither.
double spacingOf(const NrrdAxisInfo& axis) {
  if (std::isfinite(axis.spacing)) return axis.spacing;
  return (axis.max - axis.min) / static_cast<double>(axis.size - (axis.center == nrrdCenterNode ? 1 : 0));
}

/// The unit of the first axis, to which the others are converted.
std::string unitOf(const Nrrd& nrrd, const std::vector<const NrrdAxisInfo*>& axes) {
  for (const char* unit : {nrrd.spaceUnits[0], axes.empty() ? nullptr : axes.front()->units}) {
    if (!orEmpty(unit).empty()) return unit;
  }
  return std::string(Geometry::unknownUnit);
}

Geometry geometryOf(const Nrrd& nrrd, const std::vector<const NrrdAxisInfo*>& axes) {
  Geometry geometry{.unit = unitOf(nrrd, axes)};
  const auto converted = [&](double length, const char* unit) {
    return std::isfinite(length) ? length * conversionFactor(orEmpty(unit), geometry.unit) : 0;
  };
  const auto inWorld = [&](std::span<const double, NRRD_SPACE_DIM_MAX> vector) {
    return Vector3{converted(vector[0], nrrd.spaceUnits[0]), converted(vector[1], nrrd.spaceUnits[1]),
                   converted(vector[2], nrrd.spaceUnits[2])};
  };

  geometry.origin = inWorld(nrrd.spaceOrigin);
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    const NrrdAxisInfo& info = *axes[axis];
    Vector3 step = inWorld(info.spaceDirection);
    if (nrrd.spaceDim == 0) {
      step.at(axis) = converted(spacingOf(info), info.units);
      // The minimum is the edge of the first voxel, unless the samples are said to be points.
      const double toMiddle =
          info.center == nrrdCenterNode || !std::isfinite(info.min) ? 0 : step.at(axis) / 2;
      geometry.origin.at(axis) = converted(info.min, info.units) + toMiddle;
    }
    geometry.spacing.at(axis) = usableSpacing(lengthOf(step) > 0 ? lengthOf(step) : info.spacing);
    pointAlong(geometry, axis, step);
  }

  const auto isIn = [&](int space, int withTime) { return nrrd.space == space || nrrd.space == withTime; };
  const bool right = isIn(nrrdSpaceRightAnteriorSuperior, nrrdSpaceRightAnteriorSuperiorTime);
  const bool anterior = right || isIn(nrrdSpaceLeftAnteriorSuperior, nrrdSpaceLeftAnteriorSuperiorTime);
  geometry.anatomical = anterior || isIn(nrrdSpaceLeftPosteriorSuperior, nrrdSpaceLeftPosteriorSuperiorTime);
  if (right) flipWorldAxis(geometry, 0);
  if (anterior) flipWorldAxis(geometry, 1);
  return geometry;
}

std::string nrrdHeaderFor(const Volume& volume, ScalarType type) {
  const Geometry& geometry = volume.geometry;
  const auto scaled = [](const Vector3& vector, double scale) {
    return std::format("({},{},{})", vector[0] * scale, vector[1] * scale, vector[2] * scale);
  };
  const auto step = [&](int axis) { return scaled(geometry.direction.at(axis), geometry.spacing.at(axis)); };
  std::string unit = geometry.unit;
  std::erase_if(unit, [](char letter) { return letter == '"' || letter == '\\' || letter == '\n'; });

  return std::format(
      "NRRD0004\ntype: {}\ndimension: 3\n{}\nsizes: {} {} {}\nspace directions: {} {} {}\nspace origin: "
      "{}\n{}"
      "kinds: domain domain domain\nendian: little\nencoding: raw\n\n",
      airEnumStr(nrrdType, nrrdTypes.at(static_cast<std::size_t>(type))),
      geometry.anatomical ? "space: left-posterior-superior" : "space dimension: 3", volume.shape[0],
      volume.shape[1], volume.shape[2], step(0), step(1), step(2), scaled(geometry.origin, 1),
      geometry.hasUnit() ? std::format("space units: \"{0}\" \"{0}\" \"{0}\"\n", unit) : "");
}

}  // namespace

Dataset readNrrd(Reading& reading) {
  const Loaded header = load(reading.executor, reading.path, false);
  const NrrdIoState& state = *header.state;
  Scan scan{dimensionsIn(*header.nrrd), typeOf(*header.nrrd)};
  const std::vector<const NrrdAxisInfo*> axes = spatialAxes(*header.nrrd, scan.dimensions);
  scan.geometry = geometryOf(*header.nrrd, axes);
  if (axes.size() == 3) {
    const NrrdAxisInfo& z = *axes.back();
    if (z.kind == nrrdKindTime) scan.takenAsSlices = "times";
    scan.lacksSliceSpacing = !std::isfinite(z.spaceDirection[0]) && !std::isfinite(spacingOf(z));
  }
  const bool bigEndian = state.endian == airEndianBig;
  if (header.data && state.encoding == nrrdEncodingRaw)
    return takeVoxels(reading, scan, header.data, bigEndian);

  const bool isBzip2 = state.encoding == nrrdEncodingBzip2;
  if (header.data && !isBzip2) requireRoom(scan.bytes(), orThrow(header.data->GetSize()), true);
  if (header.data && state.byteSkip >= 0 && (isBzip2 || state.encoding == nrrdEncodingGzip)) {
    const auto input = unpacked(header.data, isBzip2 ? Packing::bzip2 : Packing::gzip);
    skipBytes(reading.executor, *input, state.byteSkip);
    return takeVoxels(reading, scan, input, bigEndian);
  }
  // The rest is rare: numbers as text, or a file for each slice.
  requireHostMemory(scan.bytes());
  return takeVoxels(reading, scan, load(reading.executor, reading.path, true).nrrd->data);
}

// The header is written here, so that the voxels can stream from the device and its numbers ignore the
// locale.
void writeNrrd(const Executor& executor, const std::filesystem::path& path, const Dataset& data) {
  const auto& volume = std::get<Volume>(data);
  const Array values = withRescaleApplied(executor, volume.values);
  writeAfterHeader(executor, path, nrrdHeaderFor(volume, values.type()), values);
}

}  // namespace warplens::io
