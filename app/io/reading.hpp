// What every reader is given, and where it tells what it has found.
#pragma once

#include <filesystem>
#include <set>
#include <span>

#include "app/io/basics/read_options.hpp"
#include "compute/backend/executor.hpp"
#include "compute/core/dataset.hpp"

namespace warplens::io {

inline constexpr Index previewRows = 1000;

struct Contents {
  Dataset data;
  std::vector<Note> notes;
  /// Of the data, if it has been taken.
  std::string fingerprint;
  /// If the file is a volume of several channels, each has a name here, and no two the same.
  std::vector<std::string> channels;
  /// The one that was read.
  Index channel = 0;
};

/// Hears of some whole columns of a large table, and of how many are still to be read.
using FirstColumnsSink = std::function<void(Table first, Index columnsToCome)>;

/// One reading of one file or folder. A preview takes only a table's first rows or a volume's middle slice.
struct Reading {
  const Executor& executor;
  std::filesystem::path path;
  const ReadOptions& options;
  bool isPreview = false;
  FirstColumnsSink showFirstColumns;
  Findings found;
  std::vector<Note> notes;
  /// As in Contents.
  std::vector<std::string> channels;

  /// Enters options as bearing on this file.
  void heed(std::initializer_list<const char*> ids);

  /// For what only the user can settle: throws ParameterError. A preview goes on with `suggestion` instead.
  void ask(const std::string& option, const std::string& question, const std::string& suggestion);

  /// The position of the part called `wanted`. With none wanted, asks unless there is only one.
  /// `noun` is what a part is, in the plural.
  std::size_t choose(const std::string& option, const std::optional<std::string>& wanted,
                     const std::vector<Part>& parts, std::string_view noun);

  /// Gives those of a table's rows that this rank is to read.
  Range rowsToRead(Index rows);
};

}  // namespace warplens::io
