#pragma once

#include "app/io/reading.hpp"

namespace warplens::io {

/// One sheet, by default the first that is shown and has cells. It is read by the rules of a text file.
Dataset readXlsx(Reading& reading);

/// What a cell cannot hold exactly, such as an id of 19 digits, is written as text.
void writeXlsx(const Executor& executor, const std::filesystem::path& path, const Dataset& data);

}  // namespace warplens::io
