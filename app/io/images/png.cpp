#include <png.h>

#include <format>

#include "app/io/images/picture.hpp"
#include "base/error.hpp"

namespace warplens::io {
namespace {

class PngFile {
 public:
  explicit PngFile(const std::filesystem::path& path) : file_(std::fopen(path.c_str(), "rb")) {
    if (file_ == nullptr) throw Error(std::generic_category().message(errno));
    // libpng wants a handler that does not return, and allows for an exception.
    const auto fail = [](png_structp /*png*/, const char* cause) {
      throw Error(std::format("this is no PNG file, or it is cut short or damaged ({})", cause));
    };
    png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, [](png_structp, const char*) {});
    info = png_create_info_struct(png);
    png_init_io(png, file_);
  }
  PngFile(const PngFile&) = delete;
  PngFile& operator=(const PngFile&) = delete;
  ~PngFile() {
    png_destroy_read_struct(&png, &info, nullptr);
    std::fclose(file_);
  }

  png_structp png = nullptr;
  png_infop info = nullptr;

 private:
  std::FILE* file_;
};

}  // namespace

// The stored numbers are kept: no gamma, no palette, and no stretching of a few bits to eight.
Picture openPng(const std::filesystem::path& path) {
  const auto file = std::make_shared<PngFile>(path);
  png_read_info(file->png, file->info);
  const Index height = png_get_image_height(file->png, file->info);
  requireRoom(height * static_cast<Index>(png_get_rowbytes(file->png, file->info)),
              static_cast<Index>(file_size(path)), true);
  png_set_packing(file->png);
  png_set_swap(file->png);
  png_set_interlace_handling(file->png);
  png_read_update_info(file->png, file->info);

  const auto decode = [file, height](std::byte* to) {
    std::vector<png_bytep> rows(height);
    for (std::size_t y = 0; y < rows.size(); ++y)
      rows[y] = reinterpret_cast<png_bytep>(to + y * png_get_rowbytes(file->png, file->info));
    png_read_image(file->png, rows.data());
  };
  return {
      .layout = {png_get_image_width(file->png, file->info), height, png_get_channels(file->png, file->info),
                 png_get_bit_depth(file->png, file->info) == 16 ? ScalarType::uint16 : ScalarType::uint8},
      .decode = decode,
      .channelNames = colourNames(png_get_channels(file->png, file->info))};
}

}  // namespace warplens::io
