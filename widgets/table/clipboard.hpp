#pragma once

#include <QSettings>
#include <QStringList>
#include <string>

#include "base/format.hpp"
#include "compute/core/table.hpp"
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

/// Gives a table on the host under its columns' names, as tab-separated text for a spreadsheet.
inline QString clipboardText(const Table& table, bool guards) {
  QStringList fields;
  for (const Column& column : table.columns) fields << clipboardField(column.name, guards);
  QString text = fields.join('\t') + '\n';
  for (Index row = 0; row < table.rows(); ++row) {
    fields.clear();
    for (const Column& column : table.columns)
      fields << clipboardField(formatCell(column, row), guards && column.kind == ColumnKind::text);
    text += fields.join('\t') + '\n';
  }
  return text;
}

}  // namespace warplens::widgets
