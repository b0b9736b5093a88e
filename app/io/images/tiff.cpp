#include <format>

#include "app/io/images/images.hpp"
#include "app/io/images/tiff_description.hpp"
#include "app/io/images/tiff_file.hpp"
#include "app/io/stream.hpp"
#include "app/io/volumes/geometry.hpp"
#include "app/io/volumes/rescaled.hpp"
#include "compute/core/format.hpp"

namespace warplens::io {
namespace {

TiffDescription descriptionOf(const TiffFile& file) {
  return TiffDescription::parse(file.field<const char*>(TIFFTAG_IMAGEDESCRIPTION, ""), file.layout().samples);
}

/// Dots an inch are about printing, unless the description gives a unit. An unknown z is taken as x.
Geometry geometryOf(const TiffFile& file, const TiffDescription& description) {
  Geometry geometry = description.geometry;
  const int unit = file.field<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
  if (!geometry.hasUnit() && unit == RESUNIT_CENTIMETER && file.field<float>(TIFFTAG_XRESOLUTION) > 0)
    geometry.unit = "cm";
  Vector3& spacing = geometry.spacing;
  if (spacing[0] == 0 && (geometry.hasUnit() || (unit == RESUNIT_NONE && spacing[2] != 0))) {
    // The tags hold a float, whose rounding should not show.
    const auto inverse = [&](std::uint32_t tag) { return double{1 / file.field<float>(tag)}; };
    spacing[0] = inverse(TIFFTAG_XRESOLUTION);
    spacing[1] = inverse(TIFFTAG_YRESOLUTION);
    for (double& length : std::span(spacing).first(2))
      length = std::isnormal(length) ? roundToPrecision(length, std::abs(length) * 1e-6) : 1;
  }
  if (spacing[2] == 0) spacing[2] = spacing[0];
  for (double& length : spacing) length = usableSpacing(length);
  return geometry;
}

/// Where the directories of the pages are, but for thumbnails.
std::vector<std::uint64_t> listPages(const Executor& executor, const TiffFile& file) {
  const PageLayout first = file.layout();
  std::vector<std::uint64_t> pages;
  for (Index number = 1;; ++number) {
    executor.checkStop();
    if (pages.empty() ||
        (file.field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) == 0) {
      if (const PageLayout layout = file.layout(); layout != first) {
        throw Error(std::format("page {} is {}, but the first is {}; the slices must be alike", number,
                                layout.describe(), first.describe()));
      }
      file.requireWhole();
      pages.push_back(TIFFCurrentDirOffset(file.get()));
    }
    if (TIFFLastDirectory(file.get()) != 0) return pages;
    file.require(TIFFReadDirectory(file.get()) != 0);
  }
}

/// libtiff takes a link to a directory past the end of the file for no link.
void requireLastLink(const TiffFile& file, const std::filesystem::path& path) {
  const bool isBig = TIFFIsBigTIFF(file.get()) != 0;
  const auto input = openInput(path);
  const auto number = [&](Index width) {
    std::array<std::byte, 8> bytes{};
    file.require(orThrow(input->Read(width, bytes.data())) == width);
    if (TIFFIsByteSwapped(file.get()) != 0) std::reverse(bytes.begin(), bytes.begin() + width);
    return std::bit_cast<Index>(bytes);
  };
  const Executor executor(Device::cpu);
  skipBytes(executor, *input, static_cast<Index>(TIFFCurrentDirOffset(file.get())));
  skipBytes(executor, *input, number(isBig ? 8 : 2) * (isBig ? 20 : 12));
  file.require(number(isBig ? 8 : 4) == 0);
}

void writePage(const TiffFile& file, const Volume& volume, ScalarType type, std::span<std::byte> pixels) {
  TIFF* tiff = file.get();
  const auto width = static_cast<std::uint32_t>(volume.shape[0]);
  const auto height = static_cast<std::uint32_t>(volume.shape[1]);
  const int whole = nameOf(type).starts_with('u') ? SAMPLEFORMAT_UINT : SAMPLEFORMAT_INT;
  TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, width);
  TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, height);
  TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, height);
  TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, 1);
  TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * sizeOf(type)));
  TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, isFloat(type) ? SAMPLEFORMAT_IEEEFP : whole);
  TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  TIFFSetField(tiff, TIFFTAG_RESOLUTIONUNIT, RESUNIT_NONE);
  TIFFSetField(tiff, TIFFTAG_XRESOLUTION, 1 / volume.geometry.spacing[0]);
  TIFFSetField(tiff, TIFFTAG_YRESOLUTION, 1 / volume.geometry.spacing[1]);
  // ImageJ expects uncompressed pages to follow one another with no directory between, which libtiff cannot
  // write. It does follow the directories of compressed ones.
  TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
  TIFFSetField(tiff, TIFFTAG_ZIPQUALITY, 1);
  file.require(TIFFWriteEncodedStrip(tiff, 0, pixels.data(), std::ssize(pixels)) >= 0);
  file.require(TIFFWriteDirectory(tiff) != 0);
}

}  // namespace

Picture openTiffSlice(const Executor& executor, const std::filesystem::path& path) {
  const auto file = std::make_shared<TiffFile>(path);
  const TiffDescription description = descriptionOf(*file);
  Picture picture{file->layout(), geometryOf(*file, description), description.rescale,
                  [&executor, file](std::byte* to) { file->decode(executor, to); }};
  const std::vector<std::uint64_t> pages = listPages(executor, *file);
  if (pages.size() > 1)
    throw Error(std::format("it has {} pages, so it is no slice; open it alone", pages.size()));
  if (TIFFCurrentDirOffset(file->get()) != pages.front())
    file->require(TIFFSetSubDirectory(file->get(), pages.front()) != 0);
  return picture;
}

Dataset readTiff(Reading& reading) {
  const TiffFile file(reading.path);
  const TiffDescription description = descriptionOf(file);
  const PageLayout layout = file.layout();
  Scan scan = layout.stackedAs(1);
  scan.geometry = geometryOf(file, description);
  scan.rescale = description.rescale;
  const auto stackAs = [&](const std::vector<Dimension>& stack) {
    scan.dimensions.resize(scan.planeRank());
    scan.dimensions.insert(scan.dimensions.end(), stack.begin(), stack.end());
  };

  const bool isBare = file.field<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE) == COMPRESSION_NONE &&
                      file.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE) == 8 * sizeOf(layout.type) &&
                      file.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) != PLANARCONFIG_SEPARATE &&
                      TIFFIsTiled(file.get()) == 0;
  const auto start = static_cast<Index>(TIFFGetStrileOffset(file.get(), 0) & (~0ULL >> 1));
  const std::vector<std::uint64_t> pages = listPages(reading.executor, file);
  requireLastLink(file, reading.path);
  if (description.isContiguous && description.pages() > 1 && pages.size() == 1 && isBare) {
    stackAs(description.stack);
    const auto input = openInput(reading.path);
    skipBytes(reading.executor, *input, start);
    return takeVoxels(reading, scan, input, TIFFIsByteSwapped(file.get()) != 0);
  }

  if (description.pages() > 1 && std::ssize(pages) % description.pages() == 0) {
    // OME describes each of several volumes, and only the first description is heeded.
    stackAs(description.stack);
    scan.dimensions.push_back({Axis::frame, std::ssize(pages) / description.pages()});
  } else {
    stackAs({{Axis::z, std::ssize(pages)}});
    if (description.pages() > 1) {
      reading.notes.push_back(
          {std::format("its description tells of {}, but it has {}, which were read as slices",
                       formatCount(description.pages(), "page"), formatCount(std::ssize(pages)))});
    }
  }
  const auto read = [&](Index page, Index /*count*/, std::byte* to) {
    const TiffFile own(reading.path);
    own.require(TIFFSetSubDirectory(own.get(), pages[page]) != 0 && own.layout() == layout);
    own.decode(reading.executor, to);
  };
  return takeVoxels(reading, scan, Planes{read});
}

void writeTiff(const Executor& executor, const std::filesystem::path& path, const Dataset& data) {
  const auto& volume = std::get<Volume>(data);
  const Array values = withRescaleApplied(executor, volume.values);
  const Index pageBytes = values.bytes().size() / volume.shape[2];
  if (pageBytes > std::numeric_limits<int>::max())
    throw Error("its slices are too large for TIFF; write NRRD");
  constexpr Index classicLimit = 4'000'000'000;
  constexpr Index directoryBytes = 512;
  const TiffFile file(path, (pageBytes + directoryBytes) * volume.shape[2] < classicLimit ? "w" : "w8");
  TIFFSetField(file.get(), TIFFTAG_IMAGEDESCRIPTION, imageJDescription(volume).c_str());
  for (Index z = 0; z < volume.shape[2]; ++z) {
    executor.report("Writing", z, volume.shape[2]);
    std::vector<std::byte> pixels = executor.download(values.bytes().data() + z * pageBytes, pageBytes);
    writePage(file, volume, values.type(), pixels);
  }
}

}  // namespace warplens::io
