// Surfaces, as binary STL and PLY. Neither format has a unit.
#pragma once

#include <filesystem>

#include "compute/backend/executor.hpp"
#include "compute/core/dataset.hpp"

namespace warplens::io {

void writeStl(const Executor& executor, const std::filesystem::path& path, const Dataset& data);
void writePly(const Executor& executor, const std::filesystem::path& path, const Dataset& data);

}  // namespace warplens::io
