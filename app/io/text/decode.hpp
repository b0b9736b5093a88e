#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "compute/backend/executor.hpp"

namespace warplens::io {

/// The whole file as UTF-8. Throws ParameterError if it is not in `encoding`.
std::string readDecoded(const Executor& executor, const std::filesystem::path& path,
                        const std::optional<std::string>& encoding);

/// The whole lines within a file's first `bytes`; nothing if it is no longer than that, or they are not text.
std::optional<std::string> readTop(const std::filesystem::path& path, Index bytes);

/// UTF-8 with no zero byte.
bool isText(std::string_view text);

std::string_view withoutByteOrderMark(std::string_view text);

}  // namespace warplens::io
