#pragma once

#include <tiffio.h>

#include "app/io/images/picture.hpp"

namespace warplens::io {

/// An open TIFF file at one of its pages, for one thread. It turns libtiff's errors into exceptions.
class TiffFile {
 public:
  /// `mode` is that of TIFFOpen.
  explicit TiffFile(const std::filesystem::path& path, const char* mode = "rmO");
  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;
  ~TiffFile() = default;

  [[nodiscard]] TIFF* get() const { return tiff_.get(); }
  void require(bool succeeded) const;

  /// T must be the type that libtiff has for the tag.
  template <class T>
  [[nodiscard]] T field(std::uint32_t tag, T fallback = {}) const {
    TIFFGetField(get(), tag, &fallback);
    return fallback;
  }

  /// These two throw Error for pixels that cannot be read.
  [[nodiscard]] PageLayout layout() const;
  void decode(const Executor& executor, std::byte* to) const;

  /// Throws Error if the page's pixels do not all lie within the file.
  void requireWhole() const;

 private:
  std::string fault_;
  bool isForWriting_;
  std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, TIFFClose};
};

}  // namespace warplens::io
