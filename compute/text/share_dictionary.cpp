#include "compute/text/share_dictionary.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "compute/codes/codes.hpp"

namespace warplens {
namespace {

/// It is some consecutive texts of a dictionary, on their way between ranks.
struct TextRun {
  std::vector<char> letters;
  std::vector<Index> starts{0};

  void add(std::string_view text) {
    letters.insert(letters.end(), text.begin(), text.end());
    starts.push_back(std::ssize(letters));
  }
  [[nodiscard]] Dictionary::Iterator begin() const { return {letters.data(), starts.data()}; }
  [[nodiscard]] Dictionary::Iterator end() const { return begin() + std::ssize(starts) - 1; }
  auto members() { return std::tie(letters, starts); }
};

/// Cuts the dictionary into a run for each rank, at texts that all ranks agree on.
std::vector<TextRun> cutAtSplitters(const Shards& shards, const Dictionary& own) {
  const Index count = shards.count();
  const Index step = std::max<Index>(1, shards.sum(own.size()) / (16 * count));
  std::vector<std::string> sample;
  for (Index code = 0; code < own.size(); code += step) sample.emplace_back(own[code]);
  sample = shards.concatenated(std::move(sample));
  std::ranges::sort(sample);

  std::vector<TextRun> runs(count);
  for (Index to = 0; const std::string_view text : own) {
    while (to + 1 < count && text >= sample[(to + 1) * std::ssize(sample) / count]) ++to;
    runs[to].add(text);
  }
  return runs;
}

TextRun unionOf(std::span<const TextRun> runs) {
  if (runs.size() == 1) return runs.front();
  const TextRun first = unionOf(runs.first(runs.size() / 2));
  const TextRun second = unionOf(runs.subspan(runs.size() / 2));
  TextRun both;
  auto next = second.begin();
  for (const std::string_view text : first) {
    for (; next != second.end() && *next <= text; ++next) {
      if (*next != text) both.add(*next);
    }
    both.add(text);
  }
  for (; next != second.end(); ++next) both.add(*next);
  return both;
}

/// Each rank merges one stretch of the alphabet, so that no rank gets a text once from every other.
Dictionary mergeDictionaries(const Shards& shards, const Dictionary& own) {
  TextRun merged = unionOf(shards.allToAll(cutAtSplitters(shards, own)));
  Dictionary all;
  for (TextRun& run : shards.allGather(std::move(merged))) {
    for (const std::string_view text : std::exchange(run, {})) all.push_back(text);
  }
  if (!std::in_range<std::int32_t>(all.size())) throw Error("a column has too many distinct texts");
  return all;
}

std::vector<std::int32_t> codesAmong(const Dictionary& all, const Dictionary& own) {
  std::vector<std::int32_t> codes;
  codes.reserve(own.size());
  for (std::int32_t code = 0; const std::string_view text : own) {
    while (all[code] != text) ++code;
    codes.push_back(code);
  }
  return codes;
}

}  // namespace

Column shareDictionary(const Executor& executor, Column column) {
  if (executor.shards().isAlone() || !column.dictionary) return column;
  const auto own = column.dictionary;
  column.dictionary = std::make_shared<Dictionary>(mergeDictionaries(executor.shards(), *own));
  if (own->empty() || own->size() == column.dictionary->size()) return column;
  const Executor holder = column.values.device() == Device::cpu ? Executor(Device::cpu) : executor.alone();
  column.values = decode(holder, column.values, Array(holder.upload(codesAmong(*column.dictionary, *own))));
  return column;
}

}  // namespace warplens
