#pragma once

#include <set>

#include "app/io/basics/names.hpp"
#include "app/io/reading.hpp"

namespace warplens::io {

/// Types beyond those of a Column come as text, but decimals as numbers.
Dataset readParquet(Reading& reading);

struct ParquetParts {
  Paths files;
  /// A schema says that these are text, even if a folder's name spells them like numbers.
  std::set<std::string> textColumns;
};

/// The parts of one table, under the folder that is being read. Columns are matched by name, and a folder
/// such as "year=2024" on the way to a part makes a column too.
Dataset readParquetParts(Reading& reading, const ParquetParts& stored);

void writeParquet(const Executor& executor, const std::filesystem::path& path, const Dataset& data);

/// Gives each row's text in a field of nested structs, such as "add.path". A row that lacks it has an empty
/// one, and a file that lacks it has no rows.
std::vector<std::string> readParquetLeaf(const Executor& executor, const std::filesystem::path& path,
                                         const std::string& leaf);

}  // namespace warplens::io
