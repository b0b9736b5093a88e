#pragma once

#include <filesystem>

#include "app/io/read_options.hpp"
#include "compute/backend/executor.hpp"

namespace warplens::io {

/// Types beyond those of a Column come as text, but decimals as numbers.
Contents readParquet(const Executor& executor, const std::filesystem::path& path, const ReadOptions& options);

void writeParquet(const Executor& executor, const std::filesystem::path& path, const Dataset& data);

}  // namespace warplens::io
