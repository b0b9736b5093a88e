#pragma once

#include <filesystem>

#include "app/io/read_options.hpp"
#include "compute/backend/executor.hpp"

namespace warplens::io {

/// Delimited text. The separator, decimal mark, header and column types are found from the file.
Contents readText(const Executor& executor, const std::filesystem::path& path, const ReadOptions& options);

/// Text that a spreadsheet would run as a formula gets a leading apostrophe.
void writeCsv(const Executor& executor, const std::filesystem::path& path, const Dataset& data);
void writeTsv(const Executor& executor, const std::filesystem::path& path, const Dataset& data);

}  // namespace warplens::io
