#pragma once

#include <cstring>
#include <span>
#include <string_view>
#include <vector>

#include "compute/backend/executor.hpp"

namespace warplens {

/// A text among 32-bit words: its length, and then its letters. It is half the size of a view.
class StoredText {
 public:
  StoredText() = default;
  explicit StoredText(const std::uint32_t* words) : words_(words) {}

  static std::size_t wordsFor(std::string_view text) { return 1 + (text.size() + 3) / 4; }

  static void append(std::vector<std::uint32_t>& words, std::string_view text) {
    const std::size_t first = words.size();
    words.resize(first + wordsFor(text));
    words[first] = static_cast<std::uint32_t>(text.size());
    std::memcpy(words.data() + first + 1, text.data(), text.size());
  }

  [[nodiscard]] std::string_view view() const { return {reinterpret_cast<const char*>(words_ + 1), *words_}; }
  /// Gives what its owner has put in front of it.
  [[nodiscard]] Index wordBefore() const { return words_[-1]; }

 private:
  const std::uint32_t* words_ = nullptr;
};

struct KeyedText {
  /// It is room for the sort to work in.
  std::uint64_t key = 0;
  StoredText text;
};

/// Sorts by the texts' bytes, on all cores. It compares eight at a time as a number that lies beside the
/// text's address, so that few comparisons miss the cache.
void sortTexts(const Executor& executor, std::span<KeyedText> texts);

}  // namespace warplens
