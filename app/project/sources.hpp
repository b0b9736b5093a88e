// Where data comes from: a file, or a generator.
#pragma once

#include <span>

#include "app/io/read_options.hpp"
#include "app/project/document.hpp"
#include "compute/backend/executor.hpp"

namespace warplens::project {

/// The options of a source that is a file.
std::span<const Field> fileFields();

/// From validated ones. Throws UsageError.
io::ReadOptions toReadOptions(const Json& options);

/// The options of a generated source. The first is its kind.
std::span<const Field> generatorFields();

/// Both get validated options, and give the data on the executor's device.
io::Contents readSource(const Executor& executor, const std::filesystem::path& path, const Json& options);
Dataset generate(const Executor& executor, const Json& options);

}  // namespace warplens::project
