// Reading and writing a file a chunk at a time.
#pragma once

#include <filesystem>

#include "base/portable.hpp"

namespace warplens::io {

/// Gives fewer bytes at the file's end. Throws Error with the file's name and the cause.
std::string readPart(const std::filesystem::path& path, Index offset, Index bytes);

/// Makes the file and its folders if need be. Throws Error with the cause.
void appendTo(const std::filesystem::path& path, std::string_view bytes);

}  // namespace warplens::io
