// How the pages of a TIFF file make up images.
#pragma once

#include "app/io/images/tiff_description.hpp"
#include "app/io/images/tiff_file.hpp"

namespace warplens::io {

struct TiffImage {
  /// No directory lies at this offset.
  static constexpr std::uint64_t absent = 0;

  std::string name;
  PageLayout layout;
  TiffDescription description;
  /// The offset of the directory of each plane of the stack, or `absent`.
  std::vector<std::uint64_t> directories;
  /// It says how the pages differ from their description, if they do.
  std::string discrepancy;

  [[nodiscard]] std::uint64_t firstDirectory() const {
    return *std::ranges::find_if(directories, [](std::uint64_t offset) { return offset != absent; });
  }
};

/// Walks all pages of a file that stands at its first, and leaves it at its last. There is at least one
/// image.
std::vector<TiffImage> listImages(const Executor& executor, const TiffFile& file,
                                  const std::filesystem::path& path);

}  // namespace warplens::io
