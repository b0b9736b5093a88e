#pragma once

#include <string>

#include "compute/core/format.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::widgets {

/// One field of tab-separated text for a spreadsheet, where text must stay text.
inline QString clipboardField(const std::string& text, bool isText) {
  QString field = toQt(isText ? guardFormula(text) : text);
  const bool needsQuotes = text.find_first_of("\t\r\n\"") != std::string::npos;
  return needsQuotes ? '"' + field.replace('"', "\"\"") + '"' : field;
}

}  // namespace warplens::widgets
