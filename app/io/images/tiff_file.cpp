#include "app/io/images/tiff_file.hpp"

#include <cstring>
#include <format>

#include "base/error.hpp"

namespace warplens::io {
namespace {

int keepFault(TIFF* /*tiff*/, void* fault, const char* /*module*/, const char* format, va_list arguments) {
  const int cause = errno;
  std::array<char, 256> text{};
  std::vsnprintf(text.data(), text.size(), format, arguments);
  if (fault != nullptr && static_cast<std::string*>(fault)->empty())
    *static_cast<std::string*>(fault) = text.data();
  errno = cause;
  return 1;
}

/// The strips or tiles of a page, which a file may keep apart for each channel.
struct Tiling {
  Index width;
  Index height;
  Index samples;
  int bits;

  static Tiling of(const TiffFile& file, const PageLayout& page) {
    const bool apart = file.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    const Index stripRows =
        std::min<Index>(page.height, file.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP, ~0U));
    const bool tiled = TIFFIsTiled(file.get()) != 0;
    const Tiling tiling{tiled ? Index{file.field<std::uint32_t>(TIFFTAG_TILEWIDTH)} : page.width,
                        tiled ? Index{file.field<std::uint32_t>(TIFFTAG_TILELENGTH)} : stripRows,
                        apart ? 1 : page.samples, file.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE, 1)};
    file.require(tiling.width > 0 && tiling.height > 0);
    return tiling;
  }

  [[nodiscard]] Index rowBytes() const { return divideUp(width * samples * bits, 8); }
};

/// Samples of 1, 4 or 12 bits and the like, which are packed with the highest bit first.
std::uint16_t unpackSample(const std::byte* row, Index sample, int bits) {
  unsigned value = 0;
  for (Index bit = sample * bits; bit < (sample + 1) * bits; ++bit)
    value = value << 1 | (std::to_integer<unsigned>(row[bit / 8]) >> (7 - bit % 8) & 1);
  return static_cast<std::uint16_t>(value);
}

void spreadRow(const std::byte* from, Index pixels, const Tiling& tiling, const PageLayout& page,
               std::byte* to) {
  const Index width = sizeOf(page.type);
  const bool isPacked = tiling.bits != 8 * width;
  if (!isPacked && tiling.samples == page.samples) {
    std::memcpy(to, from, pixels * page.samples * width);
    return;
  }
  const Index step = page.samples / tiling.samples * width;
  for (Index i = 0; i < pixels * tiling.samples; ++i) {
    const std::uint16_t unpacked = isPacked ? unpackSample(from, i, tiling.bits) : 0;
    std::memcpy(to + i * step, isPacked ? static_cast<const void*>(&unpacked) : from + i * width, width);
  }
}

}  // namespace

TiffFile::TiffFile(const std::filesystem::path& path, const char* mode) : isForWriting_(mode[0] == 'w') {
  const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                             TIFFOpenOptionsFree);
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keepFault, &fault_);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keepFault, nullptr);
  tiff_.reset(TIFFOpenExt(path.c_str(), mode, options.get()));
  require(tiff_ != nullptr);
}

void TiffFile::require(bool succeeded) const {
  if (succeeded) return;
  if (isForWriting_) throw Error(std::generic_category().message(errno));
  throw Error("this is no TIFF file, or it is cut short or damaged" +
              (fault_.empty() ? "" : " (" + fault_ + ")"));
}

PageLayout TiffFile::layout() const {
  const auto compression = field<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE);
  if (TIFFIsCODECConfigured(compression) == 0) {
    throw Error(std::format("it is packed by method {}, which cannot be read; save it with LZW or Deflate",
                            compression));
  }
  const int bits = field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE, 1);
  const int format = field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
  const bool holdsHalves = format == SAMPLEFORMAT_IEEEFP && bits == 16;
  std::string name = std::format("{}{}", format == SAMPLEFORMAT_INT ? "int" : "float", bits);
  if (format == SAMPLEFORMAT_UINT || format == SAMPLEFORMAT_VOID || holdsHalves)
    name = std::format("uint{}", bits > 0 && bits < 16 ? 8 * divideUp(bits, 8) : bits);
  const auto type = scalarTypeNamed(name);
  const bool isSubsampled =
      field<std::uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_YCBCR && compression != COMPRESSION_JPEG;
  if (!type || format > SAMPLEFORMAT_VOID || isSubsampled || field<std::uint32_t>(TIFFTAG_IMAGEDEPTH, 1) != 1)
    throw Error("its pixels are not plain numbers in flat pages");
  return {field<std::uint32_t>(TIFFTAG_IMAGEWIDTH), field<std::uint32_t>(TIFFTAG_IMAGELENGTH),
          field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1), *type, holdsHalves};
}

void TiffFile::requireWhole() const {
  const auto size = static_cast<Index>(TIFFGetSizeProc(get())(TIFFClientdata(get())));
  const std::uint32_t last =
      (TIFFIsTiled(get()) != 0 ? TIFFNumberOfTiles(get()) : TIFFNumberOfStrips(get())) - 1;
  const auto within = [&](std::uint64_t bytes) {
    return static_cast<Index>(std::min<std::uint64_t>(bytes, 1ULL << 62));
  };
  requireRoom(within(TIFFGetStrileByteCount(get(), last)), size - within(TIFFGetStrileOffset(get(), last)));
  const PageLayout page = layout();
  const Index bits = checkedProduct(std::array<Index, 4>{page.width, page.height, page.samples,
                                                         field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE, 1)});
  const bool isSparse = TIFFGetStrileByteCount(get(), last) == 0;
  if (field<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE) == COMPRESSION_NONE || isSparse)
    requireRoom(bits / 8, size, isSparse);
}

void TiffFile::decode(const Executor& executor, std::byte* to) const {
  if (field<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG)
    TIFFSetField(get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
  const PageLayout page = layout();
  const Tiling tiling = Tiling::of(*this, page);
  const auto tile = hostBuffer<std::byte>(checkedProduct(std::array{tiling.rowBytes(), tiling.height}));
  const auto readTile = TIFFIsTiled(get()) != 0 ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
  std::uint32_t number = 0;
  for (Index sample = 0; sample < page.samples; sample += tiling.samples) {
    for (Index y = 0; y < page.height; y += tiling.height) {
      const Index rows = std::min(tiling.height, page.height - y);
      for (Index x = 0; x < page.width; x += tiling.width) {
        executor.checkStop();
        require(readTile(get(), number++, tile.data(), tile.size()) >= rows * tiling.rowBytes());
        for (Index row = 0; row < rows; ++row) {
          spreadRow(tile.data() + row * tiling.rowBytes(), std::min(tiling.width, page.width - x), tiling,
                    page, to + (((y + row) * page.width + x) * page.samples + sample) * sizeOf(page.type));
        }
      }
    }
  }
}

}  // namespace warplens::io
