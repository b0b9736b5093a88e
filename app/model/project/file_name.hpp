#pragma once

#include <string>

#include "base/kinds.hpp"

namespace warplens::model {

/// Replaces whatever a file's name cannot have, and cuts the text if it is long.
std::string asFileName(std::string text);

/// Gives the extension that an output is written with if the user has chosen none.
const char* usualExtensionOf(DataKind kind);

}  // namespace warplens::model
