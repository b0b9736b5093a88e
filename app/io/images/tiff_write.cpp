#include "app/io/funnel.hpp"
#include "app/io/gzip.hpp"
#include "app/io/images/images.hpp"
#include "app/io/images/tiff_description.hpp"
#include "app/io/images/tiff_file.hpp"
#include "app/io/volumes/rescaled.hpp"
#include "base/error.hpp"
#include "compute/backend/pipeline.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::io {
namespace {

void writePage(const TiffFile& file, const Volume& volume, ScalarType type, std::span<std::uint8_t> packed) {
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
  file.require(TIFFWriteRawStrip(tiff, 0, packed.data(), std::ssize(packed)) >= 0);
  file.require(TIFFWriteDirectory(tiff) != 0);
}

}  // namespace

void writeTiff(const Executor& executor, const std::filesystem::path& path, const Dataset& data) {
  const auto& volume = std::get<Volume>(data);
  // ImageJ opens no float64.
  const Array values = withRescaleApplied(executor, volume.values, ScalarType::float32);
  const Index pageBytes = volume.shape[0] * volume.shape[1] * sizeOf(values.type());
  if (pageBytes > std::numeric_limits<int>::max())
    throw Error("its slices are too large for TIFF; write NRRD");
  constexpr Index classicLimit = 4'000'000'000;
  constexpr Index directoryBytes = 512;
  std::unique_ptr<const TiffFile> file;
  if (executor.shards().isFirst()) {
    file = std::make_unique<TiffFile>(
        path, (pageBytes + directoryBytes) * volume.shape[2] < classicLimit ? "w" : "w8");
    TIFFSetField(file->get(), TIFFTAG_IMAGEDESCRIPTION, imageJDescription(volume).c_str());
  }
  for (const Range slices : piecesForFirst(executor.shards(), volume.shape[2], pageBytes)) {
    const Buffer<std::byte> pages = fetchRange(executor, values.bytes(), slices.times(pageBytes));
    const Index atOnce = cpu::piecesAtOnce(2 * pageBytes);  // A page is held both plain and packed.
    cpu::runPipeline(executor, slices.size(), atOnce, [&](Index page) {
      executor.report("Writing", slices.begin + page, volume.shape[2]);
      return [&, pixels = executor.download(pages.data() + page * pageBytes, pageBytes)] {
        return [&, packed = deflated(pixels)]() mutable { writePage(*file, volume, values.type(), packed); };
      };
    });
  }
}

}  // namespace warplens::io
