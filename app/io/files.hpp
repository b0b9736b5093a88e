// Reading and writing by file name. The extension picks the format.
#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <span>
#include <string_view>

#include "app/io/reading.hpp"
#include "app/io/replace_file.hpp"
#include "base/error.hpp"

namespace warplens::io {

struct Format {
  std::string_view name;
  /// With the dot; the usual one first.
  std::vector<std::string_view> extensions;
  /// Null if it is only written.
  Dataset (*read)(Reading&) = nullptr;
  std::vector<DataKind> writes;
  void (*write)(const Executor&, const std::filesystem::path&, const Dataset&) = nullptr;

  [[nodiscard]] bool canWrite(DataKind kind) const { return std::ranges::count(writes, kind) > 0; }
};

std::span<const Format> formats();

/// Null if none has this extension.
const Format* formatOf(const std::filesystem::path& path);

/// TIFF, PNG or DICOM, of which a folder can make one volume.
bool mayBeSlice(const std::filesystem::path& file);

/// A file or a folder. The data comes on the host. A delimiter or a raw shape among the options makes a file
/// of unknown extension text or bare voxels. Without them, its first bytes tell whether it is DICOM or text.
/// Throws Error with the file's name and the cause; ParameterError if an option would settle it.
Contents readFile(const Executor& executor, const std::filesystem::path& path,
                  const ReadOptions& options = {});

struct FilePreview {
  /// A table's first rows with all of its columns, or a volume's middle slice. Nothing after an error.
  std::optional<Contents> contents;
  /// As far as reading came.
  Findings found;
  std::optional<ParameterError> error;
};

FilePreview previewFile(const Executor& executor, const std::filesystem::path& path,
                        const ReadOptions& options);

struct WriteOptions {
  /// In delimited text, what a spreadsheet would run as a formula gets a leading apostrophe.
  bool guardFormulas = true;
};

/// Throws UsageError for `parameter` if no format has this extension and holds this kind of data.
const Format& formatForWriting(const std::filesystem::path& path, DataKind kind,
                               std::string_view parameter = "output");

/// The data may be on the executor's device or on the host.
void writeFile(const Executor& executor, const std::filesystem::path& path, const Dataset& data,
               const WriteOptions& options = {});

void writeText(const std::filesystem::path& path, std::string_view text);

/// Whether writing `output` would replace one of `inputs`, or one of the slices or parts of such a folder.
bool replacesInput(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs);

}  // namespace warplens::io
