// Reads with the NrrdIO library inside ITK. ITK's own reader drops the unit, and cannot be stopped.
#include "app/io/nrrd.hpp"

#include <NrrdIO.h>
#include <arrow/io/file.h>
#include <unistd.h>

#include <algorithm>
#include <format>
#include <mutex>

#include "app/io/geometry.hpp"
#include "app/io/rescaled.hpp"
#include "app/io/stream.hpp"
#include "app/io/watched_file.hpp"
#include "compute/core/error.hpp"

namespace warplens::io {
namespace {

/// In the order of ScalarType.
constexpr std::array nrrdTypes{nrrdTypeChar,   nrrdTypeShort, nrrdTypeInt,    nrrdTypeLLong, nrrdTypeUChar,
                               nrrdTypeUShort, nrrdTypeUInt,  nrrdTypeULLong, nrrdTypeFloat, nrrdTypeDouble};

struct Loaded {
  std::shared_ptr<Nrrd> nrrd{nrrdNew(), nrrdNuke};
  std::shared_ptr<NrrdIoState> state{nrrdIoStateNew(), nrrdIoStateNix};
  /// At the first voxel, if only the header was read and they lie raw in one file.
  std::shared_ptr<arrow::io::ReadableFile> raw;
};

/// Takes over the data file that the library has left open.
std::shared_ptr<arrow::io::ReadableFile> takeRawData(NrrdIoState& state, const std::filesystem::path& path,
                                                     const std::FILE* header) {
  std::FILE* const data = std::exchange(state.dataFile, nullptr);
  const std::unique_ptr<std::FILE, decltype(&airFclose)> detached(data == header ? nullptr : data, airFclose);
  if (data == nullptr || state.encoding != nrrdEncodingRaw) return nullptr;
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
    loaded.raw = takeRawData(*loaded.state, path, file.get());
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

/// Up to three, leaving out any further one of size 1.
std::vector<const NrrdAxisInfo*> spatialAxes(const Nrrd& nrrd) {
  std::vector<const NrrdAxisInfo*> axes;
  for (const NrrdAxisInfo& axis : std::span(nrrd.axis, nrrd.dim)) {
    const bool inSpace =
        axes.size() < 3 && (axis.kind == nrrdKindUnknown || nrrdKindIsDomain(axis.kind) != 0);
    if (inSpace) {
      axes.push_back(&axis);
    } else if (axis.size > 1) {
      throw Error("it has several values for each voxel (colour, or a series); save one of them");
    }
  }
  return axes;
}

std::string_view orEmpty(const char* text) {
  return text == nullptr ? "" : text;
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
      step.at(axis) = converted(info.spacing, info.units);
      // The minimum is the edge of the first voxel, unless the samples are said to be points.
      const double toMiddle =
          info.center == nrrdCenterNode || !std::isfinite(info.min) ? 0 : step.at(axis) / 2;
      geometry.origin.at(axis) = converted(info.min, info.units) + toMiddle;
    }
    const double length = std::hypot(step[0], step[1], step[2]);
    geometry.spacing.at(axis) = usableSpacing(length > 0 ? length : info.spacing);
    if (length > 0) geometry.direction.at(axis) = {step[0] / length, step[1] / length, step[2] / length};
  }

  const bool right = nrrd.space == nrrdSpaceRightAnteriorSuperior;
  const bool anterior = right || nrrd.space == nrrdSpaceLeftAnteriorSuperior;
  geometry.anatomical = anterior || nrrd.space == nrrdSpaceLeftPosteriorSuperior;
  if (right) flipWorldAxis(geometry, 0);
  if (anterior) flipWorldAxis(geometry, 1);
  return geometry;
}

std::string headerFor(const Volume& volume, ScalarType type) {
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

Contents readNrrd(const Executor& executor, const std::filesystem::path& path,
                  const ReadOptions& /*options*/) {
  const Loaded header = load(executor, path, false);
  const ScalarType type = typeOf(*header.nrrd);
  const auto axes = spatialAxes(*header.nrrd);
  Shape shape{1, 1, 1};
  std::ranges::transform(axes, shape.begin(),
                         [](const NrrdAxisInfo* axis) { return static_cast<Index>(axis->size); });

  if (header.state->encoding->available() == 0) {
    throw Error(std::format("its data is packed with {}, which cannot be read; save it raw or with gzip",
                            std::string_view(header.state->encoding->name)));
  }
  const bool attached = header.state->dataFNArr->len == 0 && header.state->dataFNFormat == nullptr;
  if (attached) checkedByteCount(shape, type, path, header.state->encoding != nrrdEncodingRaw);
  const Index bytes = voxelCount(shape) * sizeOf(type);
  requireHostMemory(bytes);

  Buffer<std::byte> voxels;
  if (header.raw) {
    voxels = readNumbers(executor, *header.raw, bytes, type, header.state->endian == airEndianBig);
  } else {
    const std::shared_ptr<Nrrd> whole = load(executor, path, true).nrrd;
    voxels = {{whole, whole->data}, bytes, Device::cpu};
  }
  return {Volume{shape, Array(type, voxels), geometryOf(*header.nrrd, axes)}};
}

// The header is written here, so that the voxels can stream from the device and its numbers ignore the
// locale.
void writeNrrd(const Executor& executor, const std::filesystem::path& path, const Dataset& data) {
  const auto& volume = std::get<Volume>(data);
  const Array values = withRescaleApplied(executor, volume.values);
  const auto output = openOutput(path);
  orThrow(output->Write(headerFor(volume, values.type())));
  writeNumbers(executor, *output, values);
  orThrow(output->Close());
}

}  // namespace warplens::io
