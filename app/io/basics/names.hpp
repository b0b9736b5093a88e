// Telling files apart.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/portable.hpp"

namespace warplens::io {

using Paths = std::vector<std::filesystem::path>;

/// Whatever the case of the name.
bool hasExtension(const std::filesystem::path& path, std::string_view extension);

inline std::filesystem::path withoutGz(std::filesystem::path path) {
  return hasExtension(path, ".gz") ? path.replace_extension() : path;
}

/// "scan_#.tif" for "Scan_007.tif". Given `only`, that one of its numbers is replaced, counting from 0.
std::string patternOf(const std::filesystem::path& file, std::optional<std::size_t> only = {});

std::vector<std::string> numbersIn(const std::filesystem::path& file);

/// Whether a file has these bytes at this place. Some kinds often have no extension.
bool hasSignature(const std::filesystem::path& file, Index offset, std::string_view signature);

/// Whether it is a folder with the metadata of a Zarr array or group.
bool isZarrFolder(const std::filesystem::path& path);

/// So that "scan2" comes before "scan10".
void sortNaturally(Paths& paths);

}  // namespace warplens::io
