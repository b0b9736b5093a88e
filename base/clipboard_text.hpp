#pragma once

#include <string>
#include <string_view>

#include "base/format.hpp"
#include "base/words.hpp"

namespace warplens {

/// Gives one field of tab-separated text for a spreadsheet, where text must stay text.
inline std::string clipboardField(std::string_view text, bool isGuarded) {
  const std::string field = isGuarded ? guardFormula(text) : std::string(text);
  return text.find_first_of("\t\r\n\"") != std::string::npos ? inQuotes(field) : field;
}

}  // namespace warplens
