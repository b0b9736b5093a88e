#include "compute/text/sort_texts.hpp"

#include <tbb/parallel_sort.h>

#include <algorithm>

#include "compute/backend/cpu.hpp"

namespace warplens {
namespace {

/// Zeros follow the text's end.
std::uint64_t eightBytesAt(std::string_view text, std::size_t depth) {
  std::uint64_t bytes = 0;
  if (depth < text.size()) text.copy(reinterpret_cast<char*>(&bytes), sizeof(bytes), depth);
  return __builtin_bswap64(bytes);
}

/// The texts agree in their first `depth` bytes.
void sortFrom(const Executor& executor, std::span<KeyedText> texts, std::size_t depth) {
  constexpr std::size_t few = 16;
  constexpr std::size_t deepest = 256;
  if (texts.size() <= few || depth == deepest) {
    tbb::parallel_sort(texts, [](const auto& a, const auto& b) { return a.text.view() < b.text.view(); });
    return;
  }
  const Index count = std::ssize(texts);
  cpu::forChunks(executor, count, cpu::chunkSize, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) texts[i].key = eightBytesAt(texts[i].text.view(), depth);
  });
  tbb::parallel_sort(texts, [](const KeyedText& a, const KeyedText& b) { return a.key < b.key; });

  std::vector<std::span<KeyedText>> ties;
  for (Index first = 0, end = 1; first < count; first = end++) {
    while (end < count && texts[end].key == texts[first].key) ++end;
    if (end - first > 1) ties.push_back(texts.subspan(first, end - first));
  }
  cpu::forChunks(executor, std::ssize(ties), 1, [&](Index tie, Index /*end*/) {
    sortFrom(executor, ties[tie], depth + sizeof(KeyedText::key));
  });
}

}  // namespace

void sortTexts(const Executor& executor, std::span<KeyedText> texts) {
  sortFrom(executor, texts, 0);
}

}  // namespace warplens
