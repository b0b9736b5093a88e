// Taking the text of a cell apart from the front.
#pragma once

#include <algorithm>
#include <cctype>
#include <string_view>

namespace warplens::io {

inline bool isDigit(char letter) {
  return letter >= '0' && letter <= '9';
}

/// Removes `prefix`, if the text starts with it.
inline bool skip(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

template <class Test>
std::string_view takeWhile(std::string_view& text, const Test& test) {
  const std::string_view taken(text.begin(), std::ranges::find_if_not(text, test));
  text.remove_prefix(taken.size());
  return taken;
}

inline std::string_view takeAnyOf(std::string_view& text, std::string_view letters) {
  return takeWhile(text, [&](char letter) { return letters.find(letter) != std::string_view::npos; });
}

/// Whatever the case of `text`.
inline bool isOneOf(std::string_view text, std::initializer_list<std::string_view> lowerCaseWords) {
  return std::ranges::any_of(lowerCaseWords, [&](std::string_view word) {
    return std::ranges::equal(text, word, {},
                              [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
  });
}

}  // namespace warplens::io
