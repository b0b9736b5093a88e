#include <format>
#include <mutex>

#include "app/io/images/images.hpp"
#include "app/io/images/tiff_images.hpp"
#include "app/io/stream.hpp"
#include "app/io/volumes/geometry.hpp"
#include "base/error.hpp"
#include "base/format.hpp"

namespace warplens::io {
namespace {

/// Completes a description's voxel size from the tags of the current page. DPI is about printing, unless the
/// description gives a unit. The spacing along z stays 0 if it is unknown.
Geometry geometryOf(const TiffFile& file, const TiffDescription& description) {
  Geometry geometry = description.geometry;
  Vector3& spacing = geometry.spacing;
  const int unit = file.field<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
  const bool isPerCentimetre = unit == RESUNIT_CENTIMETER && file.field<float>(TIFFTAG_XRESOLUTION) > 0;
  // A step along z that comes with no unit is hardly meant in the tags' centimetres.
  if (!geometry.hasUnit() && isPerCentimetre && spacing[0] == 0) geometry = {.spacing = {}, .unit = "cm"};
  const auto pixelSize = [&](std::uint32_t tag, std::string_view unitOfTag) {
    const double size =
        conversionFactor(isPerCentimetre ? "cm" : unitOfTag, geometry.unit) / file.field<float>(tag);
    // The tags hold a float, whose rounding should not show.
    return std::isnormal(size) ? roundToPrecision(size, std::abs(size) * 1e-6) : 0;
  };
  if (spacing[0] == 0 && (geometry.hasUnit() || (unit == RESUNIT_NONE && spacing[2] != 0))) {
    spacing[0] = pixelSize(TIFFTAG_XRESOLUTION, geometry.unit);
    spacing[1] = pixelSize(TIFFTAG_YRESOLUTION, description.unitAlongY);
  }
  if (spacing[1] == 0) spacing[1] = spacing[0];
  return geometry;
}

/// Describes an image whose first page is the current one.
Scan scanOf(const TiffFile& file, const TiffDescription& description) {
  Scan scan = file.layout().stackedAs(1);
  scan.dimensions.resize(scan.planeRank());
  std::ranges::copy(description.stack, std::back_inserter(scan.dimensions));
  if (!description.array.empty() && Scan{description.array, scan.type}.bytes() == scan.bytes())
    scan.dimensions = description.array;
  scan.rescale = description.rescale;
  scan.geometry = geometryOf(file, description);
  scan.lacksSliceSpacing = !std::isnormal(scan.geometry.spacing[2]);
  for (double& length : scan.geometry.spacing) length = usableSpacing(length);
  scan.takenAsSlices = description.takenAsSlices;
  const int photometric = file.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC);
  scan.channelNames =
      photometric == PHOTOMETRIC_RGB ? colourNames(file.layout().samples) : description.channelNames;
  return scan;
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

/// ImageJ gives a large stack only one directory, with the pixels of all pages after one another.
bool isOneBarePage(const TiffFile& file) {
  return TIFFLastDirectory(file.get()) != 0 && TIFFIsTiled(file.get()) == 0 &&
         file.field<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE) == COMPRESSION_NONE &&
         file.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE) == 8 * sizeOf(file.layout().type) &&
         file.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) != PLANARCONFIG_SEPARATE;
}

/// A newly opened file walks all of its directories to find one, so the threads take turns with a few.
class PageDecoder {
 public:
  explicit PageDecoder(std::filesystem::path path) : path_(std::move(path)) {}

  void decode(const Executor& executor, std::uint64_t directory, const PageLayout& layout, std::byte* to) {
    if (directory == TiffImage::absent)
      throw Error("a slice of the chosen channel and frame is not in this file");
    std::unique_ptr<TiffFile> file = take();
    file->require(TIFFSetSubDirectory(file->get(), directory) != 0 && file->layout() == layout);
    file->decode(executor, to);
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(file));
  }

 private:
  std::unique_ptr<TiffFile> take() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) return std::make_unique<TiffFile>(path_);
    std::unique_ptr<TiffFile> file = std::move(idle_.back());
    idle_.pop_back();
    return file;
  }

  std::filesystem::path path_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<TiffFile>> idle_;
};

Index sizeOfStack(const TiffImage& image, Axis axis) {
  return Scan{image.description.stack}.sizeAlong(axis);
}

/// Gives one image, or all if they are of one size and so can be frames.
std::span<const TiffImage> chooseImages(Reading& reading, std::span<const TiffImage> images) {
  const auto isLikeFirst = [&](const TiffImage& image) {
    return image.layout == images.front().layout &&
           image.description.stack == images.front().description.stack;
  };
  if (!reading.options.series && std::ranges::all_of(images, isLikeFirst)) return images;
  std::vector<Part> parts;
  for (const TiffImage& image : images) {
    parts.push_back(
        {std::to_string(parts.size()),
         std::format("{}{}{} of {}", image.name, image.name.empty() ? "" : ", ",
                     formatCount(sizeOfStack(image, Axis::z), "slice"), image.layout.describe())});
  }
  return images.subspan(reading.choose("series", reading.options.series, parts, "images"), 1);
}

}  // namespace

Picture openTiffSlice(const Executor& executor, const std::filesystem::path& path) {
  const auto file = std::make_shared<TiffFile>(path);
  const std::vector<TiffImage> images = listImages(executor, *file, path);
  std::size_t pages = 0;
  for (const TiffImage& image : images) pages += image.directories.size();
  if (pages > 1) throw Error(std::format("it has {} pages, so it is no slice; open it alone", pages));
  if (TIFFCurrentDirOffset(file->get()) != images.front().firstDirectory())
    file->require(TIFFSetSubDirectory(file->get(), images.front().firstDirectory()) != 0);
  const Scan scan = scanOf(*file, images.front().description);
  return {file->layout(),
          scan.geometry,
          scan.lacksSliceSpacing,
          scan.rescale,
          images.front().description.firstPlane,
          [&executor, file](std::byte* to) { file->decode(executor, to); },
          scan.channelNames};
}

Dataset readTiff(Reading& reading) {
  const TiffFile file(reading.path);
  const auto first =
      TiffDescription::parse(file.field<const char*>(TIFFTAG_IMAGEDESCRIPTION, ""), file.layout().samples);
  if (first.isContiguous && first.pages() > 1 && isOneBarePage(file)) {
    requireLastLink(file, reading.path);
    const auto input = openInput(reading.path);
    skipBytes(reading.executor, *input,
              static_cast<Index>(TIFFGetStrileOffset(file.get(), 0) & (~0ULL >> 1)));
    return takeVoxels(reading, scanOf(file, first), input, TIFFIsByteSwapped(file.get()) != 0);
  }

  const std::vector<TiffImage> all = listImages(reading.executor, file, reading.path);
  requireLastLink(file, reading.path);
  const std::span<const TiffImage> images = chooseImages(reading, all);
  // Each image has its own voxel size, so that of the wanted frame is taken.
  const Index framesOfEach = sizeOfStack(images.front(), Axis::frame);
  const TiffImage& wanted =
      images[std::min(reading.options.frame.value_or(0) / framesOfEach, std::ssize(images) - 1)];
  if (!wanted.discrepancy.empty()) reading.notes.push_back({wanted.discrepancy});
  file.require(TIFFSetSubDirectory(file.get(), wanted.firstDirectory()) != 0);
  Scan scan = scanOf(file, wanted.description);
  scan.dimensions.push_back({Axis::frame, std::ssize(images)});

  PageDecoder decoder(reading.path);
  const Index pageBytes = wanted.layout.stackedAs(1).bytes();
  const Index pagesOfPlane = scan.planeBytes() / pageBytes;
  const auto read = [&, pages = wanted.description.pages()](Index plane, Index /*count*/, std::byte* to) {
    for (Index page = plane * pagesOfPlane; page < (plane + 1) * pagesOfPlane; ++page, to += pageBytes)
      decoder.decode(reading.executor, images[page / pages].directories[page % pages], wanted.layout, to);
  };
  return takeVoxels(reading, scan, Planes{read});
}

}  // namespace warplens::io
