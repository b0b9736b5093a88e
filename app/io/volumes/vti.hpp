#pragma once

#include "app/io/reading.hpp"

namespace warplens::io {

/// VTK's XML image data: one array of its points or its cells.
Dataset readVti(Reading& reading);

void writeVti(const Executor& executor, const std::filesystem::path& path, const Dataset& data);

}  // namespace warplens::io
