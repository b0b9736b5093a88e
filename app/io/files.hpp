// Reading and writing by file name. The extension picks the format.
#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <span>
#include <string_view>

#include "app/io/read_options.hpp"
#include "compute/backend/executor.hpp"

namespace warplens::io {

struct Format {
  std::string_view name;
  /// With the dot; the usual one first.
  std::vector<std::string_view> extensions;
  std::vector<DataKind> writes;
  /// Null if it is only written.
  Contents (*read)(const Executor&, const std::filesystem::path&, const ReadOptions&);
  void (*write)(const Executor&, const std::filesystem::path&, const Dataset&);

  [[nodiscard]] bool canWrite(DataKind kind) const { return std::ranges::count(writes, kind) > 0; }
};

std::span<const Format> formats();

/// The data comes on the host. A file with no extension, or with a delimiter given, is read as text.
/// Throws Error with the file's name and the cause; ParameterError if an option would settle it.
Contents readFile(const Executor& executor, const std::filesystem::path& path,
                  const ReadOptions& options = {});

/// Throws UsageError for `parameter` if no format has this extension and holds this kind of data.
const Format& formatForWriting(const std::filesystem::path& path, DataKind kind,
                               std::string_view parameter = "output");

/// The data may be on the executor's device or on the host.
void writeFile(const Executor& executor, const std::filesystem::path& path, const Dataset& data);

/// Has `write` make a temporary file whose name ends as `path` does, then renames it. So a full disk or a
/// cancel leaves an earlier file whole.
void replaceFile(const std::filesystem::path& path,
                 const std::function<void(const std::filesystem::path&)>& write);

}  // namespace warplens::io
