#pragma once

#include <filesystem>

#include "app/io/read_options.hpp"
#include "compute/backend/executor.hpp"

namespace warplens::io {

/// NIfTI-1 in one file. The slope and intercept are kept beside the stored numbers, not applied to them.
Contents readNifti(const Executor& executor, const std::filesystem::path& path, const ReadOptions& options);

void writeNifti(const Executor& executor, const std::filesystem::path& path, const Dataset& data);

}  // namespace warplens::io
