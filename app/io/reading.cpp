#include "app/io/reading.hpp"

#include <format>
#include <ranges>

#include "base/error.hpp"
#include "base/words.hpp"

namespace warplens::io {
namespace {

std::string listParts(const std::vector<Part>& parts) {
  constexpr std::size_t mostListed = 12;
  const std::string list = joinWith(", ", parts | std::views::take(mostListed), [](const Part& part) {
    return '"' + part.name + '"' + (part.description.empty() ? "" : " (" + part.description + ')');
  });
  return parts.size() > mostListed ? std::format("{} and {} more", list, parts.size() - mostListed) : list;
}

}  // namespace

void Reading::heed(std::initializer_list<const char*> ids) {
  for (const char* id : ids) found.options.try_emplace(id);
}

void Reading::ask(const std::string& option, const std::string& question, const std::string& suggestion) {
  if (!isPreview) throw ParameterError(option, question);
  found.options[option] = suggestion;
  found.suggested.insert(option);
}

std::size_t Reading::choose(const std::string& option, const std::optional<std::string>& wanted,
                            const std::vector<Part>& parts, std::string_view noun) {
  const std::string name = wanted.value_or(parts.front().name);
  if (parts.size() > 1) {
    found.parts[option] = parts;
    found.options[option] = name;
    if (!wanted) ask(option, std::format("choose one of its {}: {}", noun, listParts(parts)), name);
  }
  const auto chosen = std::ranges::find(parts, name, &Part::name);
  if (chosen == parts.end())
    throw ParameterError(option, std::format("\"{}\" is not among its {}: {}", name, noun, listParts(parts)));
  return chosen - parts.begin();
}

Range Reading::rowsToRead(Index rows) {
  found.rows = rows;
  return executor.shards().evenly(isPreview ? std::min(rows, previewRows) : rows).own();
}

}  // namespace warplens::io
