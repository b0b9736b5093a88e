#pragma once

#include "app/io/reading.hpp"

namespace warplens::io {

/// NIfTI-1 and 2, in one file or as a pair, and Analyze. The slope and intercept are kept beside the stored
/// numbers, not applied to them.
Dataset readNifti(Reading& reading);

void writeNifti(const Executor& executor, const std::filesystem::path& path, const Dataset& data);

}  // namespace warplens::io
