#pragma once

#include <png.h>
#include <tiffio.h>

#include "tests/io/file_test.hpp"

namespace warplens::test {

struct TiffStyle {
  const char* mode = "w";
  int compression = COMPRESSION_NONE;
  bool tiled = false;
  int samples = 1;
  bool planesApart = false;
  std::string description;
  std::uint32_t width = stairShape[0];
  /// A page has 4 pixels to this unit along x, and 10 along y.
  int resolutionUnit = RESUNIT_INCH;
};

class ImageFile : public FileTest {
 protected:
  /// A page of stairs for each base.
  void writePages(std::string_view name, const std::vector<int>& bases, const TiffStyle& style = {}) const {
    const std::unique_ptr<TIFF, void (*)(TIFF*)> file(TIFFOpen((folder / name).c_str(), style.mode),
                                                      TIFFClose);
    if (!style.description.empty())
      TIFFSetField(file.get(), TIFFTAG_IMAGEDESCRIPTION, style.description.c_str());
    for (const int base : bases) writePage(file.get(), base, style);
  }

  void writePng(std::string_view name, int base) const {
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = stairShape[0],
                    .height = stairShape[1],
                    .format = PNG_FORMAT_LINEAR_Y};
    png_image_write_to_file(&image, (folder / name).c_str(), 0, stairs<std::uint16_t>(base).data(), 0,
                            nullptr);
  }

 private:
  static void writePage(TIFF* tiff, int base, const TiffStyle& style) {
    for (const auto& [tag, value] : std::map<int, int>{
             {TIFFTAG_IMAGEWIDTH, style.width},
             {TIFFTAG_IMAGELENGTH, 3},
             {TIFFTAG_RESOLUTIONUNIT, style.resolutionUnit},
             {TIFFTAG_BITSPERSAMPLE, 16},
             {TIFFTAG_SAMPLESPERPIXEL, style.samples},
             {TIFFTAG_COMPRESSION, style.compression},
             {TIFFTAG_PHOTOMETRIC, style.samples == 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK},
             {TIFFTAG_PLANARCONFIG, style.planesApart ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG}})
      TIFFSetField(tiff, tag, value);
    TIFFSetField(tiff, TIFFTAG_XRESOLUTION, 4.0);
    TIFFSetField(tiff, TIFFTAG_YRESOLUTION, 10.0);
    TIFFSetField(tiff, style.tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, style.tiled ? 16 : 2);
    if (style.tiled) {
      TIFFSetField(tiff, TIFFTAG_TILEWIDTH, 16);
      std::array<std::uint16_t, 256> tile{};
      for (Index y = 0; y < 3; ++y)
        std::ranges::copy_n(stairs<std::uint16_t>(base).begin() + 5 * y, 5, &tile.at(16 * y));
      TIFFWriteEncodedTile(tiff, 0, tile.data(), sizeof(tile));
    }
    const int together = style.planesApart ? 1 : style.samples;
    for (int sample = 0; sample < style.samples && !style.tiled; sample += together) {
      auto pixels = stairs<std::uint16_t>(base + 1000 * sample, together);
      for (Index y = 0; y < 3; ++y) {
        TIFFWriteScanline(tiff, &pixels[5 * y * together], static_cast<std::uint32_t>(y),
                          static_cast<std::uint16_t>(sample));
      }
    }
    TIFFWriteDirectory(tiff);
  }
};

}  // namespace warplens::test
