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

/// The options are validated ones.
Dataset generate(const Executor& executor, const Json& options);

/// A file, pasted cells or generated data, on the executor's device.
io::Contents readSource(const Executor& executor, const Source& source);

}  // namespace warplens::project
