#include <format>
#include <ranges>

#include "app/io/files.hpp"
#include "app/io/names.hpp"
#include "app/io/stream.hpp"
#include "app/io/text/text_file.hpp"
#include "base/format.hpp"
#include "base/words.hpp"

namespace warplens::io {
namespace {

/// Fit only to be written, since its dictionaries may be out of order.
Table withFormulasGuarded(Table table) {
  for (Column& column : table.columns) {
    column.name = guardFormula(column.name);
    if (!column.dictionary) continue;
    auto guarded = std::make_shared<Dictionary>(column.dictionary->size());
    std::ranges::transform(*column.dictionary, guarded->begin(), guardFormula);
    column.dictionary = std::move(guarded);
  }
  return table;
}

bool isPartOfInput(const std::filesystem::path& output, const std::filesystem::path& input) {
  std::error_code absent;
  if (std::filesystem::equivalent(output, input, absent)) return true;
  if (!is_directory(input, absent) || !is_regular_file(output, absent)) return false;
  const std::filesystem::path within = canonical(output, absent).lexically_relative(canonical(input, absent));
  if (within.empty() || *within.begin() == "..") return false;
  // Slices are taken only from the top of a folder, and Parquet parts from any depth.
  return hasSignature(output, 0, "PAR1") || (!within.has_parent_path() && mayBeSlice(output));
}

}  // namespace

const Format& formatForWriting(const std::filesystem::path& path, DataKind kind, std::string_view parameter) {
  const auto holdsKind = [&](const Format& format) { return format.canWrite(kind); };
  const Format* named = formatOf(path);
  if (named != nullptr && holdsKind(*named)) return *named;

  const std::string choices = joinWith(", ", formats() | std::views::filter(holdsKind),
                                       [](const Format& format) { return format.extensions.front(); });
  const bool isMesh = named != nullptr && named->canWrite(DataKind::surface);
  throw UsageError(std::string(parameter),
                   std::format("{}: the name of a {} must end in one of {}{}", path.string(), nameOf(kind),
                               choices, isMesh ? "; a segmentation's surface is an output of its own" : ""));
}

void writeFile(const Executor& executor, const std::filesystem::path& path, const Dataset& data,
               const WriteOptions& options) {
  const Format& format = formatForWriting(path, kindOf(data));
  const bool guards = options.guardFormulas && format.read == readText;
  const Dataset written = guards ? withFormulasGuarded(std::get<Table>(data)) : data;
  replaceFile(path,
              [&](const std::filesystem::path& temporary) { format.write(executor, temporary, written); });
}

void writeText(const std::filesystem::path& path, std::string_view text) {
  replaceFile(path, [&](const std::filesystem::path& temporary) {
    const auto output = openOutput(temporary);
    orThrow(output->Write(text));
    orThrow(output->Close());
  });
}

bool replacesInput(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs) {
  return std::ranges::any_of(inputs, std::bind_front(isPartOfInput, output));
}

}  // namespace warplens::io
