#include <format>
#include <ranges>

#include "app/io/basics/names.hpp"
#include "app/io/files.hpp"
#include "app/io/funnel.hpp"
#include "app/io/text/text_file.hpp"
#include "app/io/zarr/zarr.hpp"
#include "base/format.hpp"
#include "base/words.hpp"

namespace warplens::io {
namespace {

/// Fit only to be written, since its dictionaries may be out of order.
Table withFormulasGuarded(Table table) {
  for (Column& column : table.columns) {
    column.name = guardFormula(column.name);
    const auto isGuarded = [](std::string_view text) { return guardFormula(text).size() != text.size(); };
    if (!column.dictionary || std::ranges::none_of(*column.dictionary, isGuarded)) continue;
    auto guarded = std::make_shared<Dictionary>();
    std::ranges::transform(*column.dictionary, std::back_inserter(*guarded), guardFormula);
    column.dictionary = std::move(guarded);
  }
  return table;
}

/// The shell completes the name of a folder with a slash.
std::filesystem::path withoutLastSlash(const std::filesystem::path& path) {
  return path.has_filename() || !(isZarrFolder(path) || hasExtension(path.parent_path(), ".zarr"))
             ? path
             : path.parent_path();
}

void writeFolder(const Executor& executor, const std::filesystem::path& path, const Dataset& data) {
  if (isZarrLabelPath(path)) {
    writeZarrLabels(executor, absolute(path).lexically_normal(), std::get<Volume>(data));
  } else {
    replaceOnFirst(executor.shards(), replaceZarrFolder, path,
                   [&](const std::filesystem::path& part) { writeZarr(executor, part, data); });
  }
}

}  // namespace

const FileType& formatForWriting(const std::filesystem::path& path, DataKind kind,
                                 std::string_view parameter) {
  const auto holdsKind = [&](const FileType& format) { return format.canWrite(kind); };
  const std::filesystem::path bare = withoutLastSlash(path);
  const FileType* named = fileTypeOf(isZarrLabelPath(bare) ? ".zarr" : bare);
  if (named != nullptr && holdsKind(*named)) return *named;

  const std::string choices = joinWith(", ", fileTypes() | std::views::filter(holdsKind),
                                       [](const FileType& format) { return format.extensions.front(); });
  const bool isMesh = named != nullptr && named->canWrite(DataKind::surface);
  throw UsageError(std::string(parameter),
                   std::format("{}: the name of a {} must end in one of {}{}", path.string(), nameOf(kind),
                               choices, isMesh ? "; a segmentation's surface is an output of its own" : ""));
}

void writeFile(const Executor& executor, const std::filesystem::path& path, const Dataset& data,
               const WriteOptions& options) {
  const FileType& format = formatForWriting(path, kindOf(data));
  if (format.codec == Codec::zarr) {
    writeFolder(executor, withoutLastSlash(path), data);
    return;
  }
  const bool guards = options.guardFormulas && handlersOf(format).read == readText;
  const Dataset written = guards ? withFormulasGuarded(std::get<Table>(data)) : data;
  replaceOnFirst(executor.shards(), replaceFile, path, [&](const std::filesystem::path& temporary) {
    handlersOf(format).write(executor, temporary, written);
  });
}

}  // namespace warplens::io
