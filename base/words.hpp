// Small things done to text, in UTF-8. None of them depends on the locale.
#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>

namespace warplens {

inline std::size_t letterCount(std::string_view text) {
  return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0) != 0x80; });
}

/// Only A to Z change.
inline std::string inLowerCase(std::string text) {
  for (char& letter : text)
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  return text;
}

/// Gives a name without the capitals and separators in which two files may differ.
inline std::string plainName(const std::string& name) {
  std::string plain = inLowerCase(name);
  std::erase_if(plain,
                [](char letter) { return std::string_view(" _-.").find(letter) != std::string_view::npos; });
  return plain;
}

/// A quote within it is doubled.
inline std::string inQuotes(std::string_view text, char quote = '"') {
  std::string quoted(1, quote);
  for (const char byte : text) quoted.append(byte == quote ? 2 : 1, byte);
  return quoted + quote;
}

template <class Parts, class Spell = std::identity>
std::string joinWith(std::string_view separator, Parts&& parts, const Spell& spell = {}) {
  std::string text;
  std::string_view before;
  for (const auto& part : parts) {
    text.append(before).append(std::invoke(spell, part));
    before = separator;
  }
  return text;
}

}  // namespace warplens
