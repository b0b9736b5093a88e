#pragma once

#include "app/io/reading.hpp"

namespace warplens::io {

/// Arrow's file, which is also Feather 2, its stream, or Feather 1, whatever the name.
Dataset readIpc(Reading& reading);

void writeIpcFile(const Executor& executor, const std::filesystem::path& path, const Dataset& data);
void writeIpcStream(const Executor& executor, const std::filesystem::path& path, const Dataset& data);

}  // namespace warplens::io
