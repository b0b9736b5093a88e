#pragma once

#include "app/io/reading.hpp"

namespace warplens::io {

inline constexpr std::string_view npyMagic = "\x93NUMPY";

/// See array.hpp.
Dataset readNpy(Reading& reading);

/// Writes only values: the format has no place for a volume's geometry or a table's names. A table becomes a
/// 2D array, the way round that it was read, of its columns' type if they share one and else of float64.
/// Throws Error for text, times, and integers that would be rounded.
void writeNpy(const Executor& executor, const std::filesystem::path& path, const Dataset& data);

}  // namespace warplens::io
