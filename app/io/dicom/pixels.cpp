#include <gdcmPixmapReader.h>

#include <format>

#include "app/io/dicom/elements.hpp"
#include "app/io/dicom/slice.hpp"
#include "base/error.hpp"
#include "compute/core/host_memory.hpp"

namespace warplens::io {
namespace {

using Pixels = std::vector<char>;

Pixels readUndecoded(const DicomSlice& slice) {
  using dicom::Tag;
  gdcm::Reader reader;
  reader.SetFileName(slice.file.c_str());
  if (!reader.Read()) throw Error(damagedDicom);
  const gdcm::DataSet& set = reader.GetFile().GetDataSet();
  if (slice.storage != DicomSlice::Storage::bits) {
    const Tag ofFloats =
        slice.layout.type == ScalarType::float32 ? Tag::floatPixelData : Tag::doublePixelData;
    const std::string_view bytes = bytesAt(set, isFloat(slice.layout.type) ? ofFloats : Tag::pixelData);
    return {bytes.begin(), bytes.end()};
  }
  // The lowest bit comes first, and a frame need not start at a byte.
  const std::string_view bits = bytesAt(set, Tag::pixelData);
  if (bits.empty()) throw Error("its pixels are single bits and compressed, which cannot be read");
  requireHostMemory(8 * std::ssize(bits));
  Pixels pixels(8 * bits.size());
  for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = static_cast<char>((bits[i / 8] >> (i % 8)) & 1);
  return pixels;
}

/// JPEG-LS, and often JPEG 2000, hold the stored bits of a signed number as if it had no sign.
void extendSigns(Pixels& pixels, ScalarType type, Index storedBits) {
  visitScalar(type, [&]<class T>(T) {
    if constexpr (std::is_integral_v<T> && std::is_signed_v<T> && sizeof(T) <= 4) {
      if (storedBits < 2 || storedBits >= Index{8 * sizeof(T)}) return;
      const Index range = Index{1} << storedBits;
      for (T& value : std::span(reinterpret_cast<T*>(pixels.data()), pixels.size() / sizeof(T))) {
        if (value >= range / 2 && value < range) value = static_cast<T>(value - range);
      }
    }
  });
}

Pixels interleaved(const Pixels& planes, const PageLayout& page) {
  const Index width = sizeOf(page.type);
  const Index pixels = page.width * page.height;
  Pixels sideBySide(planes.size());
  for (Index i = 0; i < std::ssize(planes) / width; ++i) {
    const Index frame = i / (pixels * page.samples);
    const Index target = (frame * pixels + i % pixels) * page.samples + i / pixels % page.samples;
    std::copy_n(&planes[i * width], width, &sideBySide[target * width]);
  }
  return sideBySide;
}

/// GDCM's ImageReader also judges the geometry, and refuses some that is sound.
Pixels decodeIntegers(const std::filesystem::path& file, const PageLayout& page) {
  gdcm::PixmapReader reader;
  reader.SetFileName(file.c_str());
  if (!reader.Read()) throw Error(damagedDicom);
  const gdcm::Pixmap& image = reader.GetPixmap();
  const Index pageBytes = page.stackedAs(1).bytes();
  const auto hasLayout = [&] {
    return Index{image.GetColumns()} == page.width && Index{image.GetRows()} == page.height &&
           image.GetPixelFormat().GetPixelSize() * page.width * page.height == pageBytes;
  };
  if (!hasLayout()) throw Error("its pixels are not as its header says");
  requireHostMemory(static_cast<Index>(image.GetBufferLength()));
  Pixels stored(image.GetBufferLength());
  if (std::ssize(stored) < pageBytes || !image.GetBuffer(stored.data()))
    throw Error(std::format("its pixels ({}) cannot be decoded", image.GetTransferSyntax().GetString()));
  extendSigns(stored, page.type, shortAt(reader.GetFile().GetDataSet(), dicom::Tag::bitsStored));
  if (page.samples == 1 || image.GetPlanarConfiguration() == 0) return stored;
  return interleaved(stored, page);
}

/// Puts the tiles of a mosaic after one another.
Pixels untiled(const Pixels& mosaic, const PageLayout& tile, Index across) {
  const Index rowBytes = tile.width * tile.samples * sizeOf(tile.type);
  Pixels tiles;
  for (Index number = 0; number < across * across; ++number) {
    for (Index y = 0; y < tile.height; ++y) {
      const auto row =
          mosaic.begin() + ((number / across * tile.height + y) * across + number % across) * rowBytes;
      tiles.insert(tiles.end(), row, row + rowBytes);
    }
  }
  return tiles;
}

}  // namespace

std::vector<char> decodeDicom(const DicomSlice& slice) {
  PageLayout stored = slice.layout;
  stored.width *= slice.tilesAcross;
  stored.height *= slice.tilesAcross;
  Pixels pixels = slice.storage == DicomSlice::Storage::integers ? decodeIntegers(slice.file, stored)
                                                                 : readUndecoded(slice);
  if (std::ssize(pixels) < stored.stackedAs(1).bytes()) throw Error(damagedDicom);
  return slice.tilesAcross == 1 ? std::move(pixels) : untiled(pixels, slice.layout, slice.tilesAcross);
}

}  // namespace warplens::io
