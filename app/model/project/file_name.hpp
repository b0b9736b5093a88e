#pragma once

#include <string>

namespace warplens::model {

/// Replaces whatever a file's name cannot have, and cuts the text if it is long.
std::string asFileName(std::string text);

}  // namespace warplens::model
