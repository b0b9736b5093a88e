#pragma once

#include <QSettings>
#include <string>

#include "compute/core/format.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::widgets {

/// The user's setting, for the clipboard and for delimited text.
inline bool guardsFormulas() {
  return QSettings().value("guardFormulas", true).toBool();
}

inline void setGuardsFormulas(bool guards) {
  QSettings().setValue("guardFormulas", guards);
}

/// One field of tab-separated text for a spreadsheet, where text must stay text.
inline QString clipboardField(const std::string& text, bool isGuarded) {
  QString field = toQt(isGuarded ? guardFormula(text) : text);
  const bool needsQuotes = text.find_first_of("\t\r\n\"") != std::string::npos;
  return needsQuotes ? '"' + field.replace('"', "\"\"") + '"' : field;
}

}  // namespace warplens::widgets
