#pragma once

#include <filesystem>

#include "app/io/read_options.hpp"
#include "compute/backend/executor.hpp"

namespace warplens::io {

/// One or two dimensions make a table, and three a volume whose x is the last.
Contents readNpy(const Executor& executor, const std::filesystem::path& path, const ReadOptions& options);

/// Writes a volume's values; the format has no place for its geometry.
void writeNpy(const Executor& executor, const std::filesystem::path& path, const Dataset& data);

}  // namespace warplens::io
