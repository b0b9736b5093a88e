#pragma once

#include <filesystem>

#include "app/io/read_options.hpp"
#include "compute/backend/executor.hpp"

namespace warplens::io {

/// Also reads a detached header.
Contents readNrrd(const Executor& executor, const std::filesystem::path& path, const ReadOptions& options);

void writeNrrd(const Executor& executor, const std::filesystem::path& path, const Dataset& data);

}  // namespace warplens::io
