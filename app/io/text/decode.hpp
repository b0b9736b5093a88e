#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "compute/backend/executor.hpp"

namespace warplens::io {

/// The whole file as UTF-8, without a byte-order mark. Throws ParameterError if it is not in `encoding`.
std::string readDecoded(const Executor& executor, const std::filesystem::path& path,
                        const std::optional<std::string>& encoding);

}  // namespace warplens::io
