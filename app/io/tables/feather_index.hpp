#pragma once

#include <string_view>

namespace warplens::io {

/// Throws Error unless every offset in the index of a Feather 1 file leads to something within the file.
/// Arrow follows them unchecked.
void checkFeatherIndex(std::string_view file);

}  // namespace warplens::io
