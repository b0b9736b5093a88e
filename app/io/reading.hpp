// What every reader is given, and where it tells what it has found.
#pragma once

#include <filesystem>
#include <set>
#include <span>

#include "app/io/read_options.hpp"
#include "compute/backend/executor.hpp"

namespace warplens::io {

inline constexpr Index previewRows = 1000;

/// One of the sheets, data sets or series to choose from.
struct Part {
  std::string name;
  std::string description;
};

/// What an import dialog needs to know of a file. Options are called by their ids.
struct Findings {
  /// Those that bear on this file, each with the value that was taken, as it is typed; else empty.
  std::map<std::string, std::string> options;
  /// Those among them whose value is only a suggestion, and must be given to open the file.
  std::set<std::string> suggested;
  std::map<std::string, std::vector<Part>> parts;

  /// Of the whole table, or of all that would be read of the volume.
  Index rows = 0;
  bool rowsAreEstimated = false;
  Shape shape{};
};

/// One reading of one file or folder. A preview takes only a table's first rows or a volume's middle slice.
struct Reading {
  const Executor& executor;
  std::filesystem::path path;
  const ReadOptions& options;
  bool isPreview = false;
  Findings found;
  std::vector<Note> notes;

  /// Enters options as bearing on this file.
  void heed(std::initializer_list<const char*> ids);

  /// For what only the user can settle: throws ParameterError. A preview goes on with `suggestion` instead.
  void ask(const std::string& option, const std::string& question, const std::string& suggestion);

  /// The position of the part called `wanted`. With none wanted, asks unless there is only one.
  /// `noun` is what a part is, in the plural.
  std::size_t choose(const std::string& option, const std::optional<std::string>& wanted,
                     const std::vector<Part>& parts, std::string_view noun);

  /// How many of a table's rows to read.
  Index rowsToRead(Index rows);
};

}  // namespace warplens::io
