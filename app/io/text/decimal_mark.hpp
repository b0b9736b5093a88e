#pragma once

#include <span>

#include "app/io/text/cells.hpp"

namespace warplens::io {

/// The decimal mark that the columns call for. Throws ParameterError if they read differently with either
/// and nothing tells which is meant. Adds a note if one column had to settle it for another.
char chooseDecimalMark(std::span<const Cells> columns, char delimiter, std::vector<Note>& notes);

}  // namespace warplens::io
