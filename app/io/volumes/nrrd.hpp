#pragma once

#include "app/io/reading.hpp"

namespace warplens::io {

/// Also reads a detached header.
Dataset readNrrd(Reading& reading);

void writeNrrd(const Executor& executor, const std::filesystem::path& path, const Dataset& data);

}  // namespace warplens::io
