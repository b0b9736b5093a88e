// Reading and writing by file name. The extension picks the format.
#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <span>
#include <string_view>

#include "app/io/basics/file_types.hpp"
#include "app/io/basics/replace_file.hpp"
#include "app/io/reading.hpp"
#include "base/error.hpp"

namespace warplens::io {

/// Either is null if the type is not read, or not written.
struct Handlers {
  Dataset (*read)(Reading&) = nullptr;
  void (*write)(const Executor&, const std::filesystem::path&, const Dataset&) = nullptr;
};

Handlers handlersOf(const FileType& type);

/// A file or a folder. The data comes on the host. A delimiter or a raw shape among the options makes a file
/// of unknown extension text or bare voxels. Without them, its first bytes tell whether it is DICOM or text.
/// Throws Error with the file's name and the cause; ParameterError if an option would settle it.
/// Each rank gets its own rows or slab, and the same of all else. Only a rank that is alone shows first
/// columns.
Contents readFile(const Executor& executor, const std::filesystem::path& path,
                  const ReadOptions& options = {}, const FirstColumnsSink& showFirstColumns = {});

struct FilePreview {
  /// A table's first rows with all of its columns, or a volume's middle slice. Nothing after an error.
  std::optional<Contents> contents;
  /// As far as reading came.
  Findings found;
  std::optional<ParameterError> error;
};

/// It is local.
FilePreview previewFile(const Executor& executor, const std::filesystem::path& path,
                        const ReadOptions& options);

struct WriteOptions {
  /// In delimited text, what a spreadsheet would run as a formula gets a leading apostrophe.
  bool guardFormulas = true;
};

/// Throws UsageError for `parameter` if no format has this extension and holds this kind of data.
const FileType& formatForWriting(const std::filesystem::path& path, DataKind kind,
                                 std::string_view parameter = "output");

/// The data may be on the executor's device or on the host. The file is the same for any number of shards.
void writeFile(const Executor& executor, const std::filesystem::path& path, const Dataset& data,
               const WriteOptions& options = {});

}  // namespace warplens::io
