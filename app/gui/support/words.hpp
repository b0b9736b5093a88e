// Users' names and values where the window has little room, or offers them for completion.
#pragma once

#include <QStringList>

#include "app/model/column_info.hpp"
#include "base/expression/syntax.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {

/// What an expression over the table may use.
inline QStringList wordsFor(const model::TableInfo& table) {
  QStringList words;
  for (const model::ColumnInfo& column : table.columns)
    words << widgets::toQt(expression::quoteName(column.name));
  for (const std::string& function : model::catalogue().functions) words << widgets::toQt(function);
  return words;
}

/// On one line, and cut to `most` letters.
inline QString shortened(const std::string& text, qsizetype most) {
  const QString line = widgets::toQt(text).simplified();
  return line.size() > most ? line.left(most - 1) + "…" : line;
}

}  // namespace warplens::gui
