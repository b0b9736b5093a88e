#pragma once

#include <QSettings>
#include <string>

namespace warplens::widgets {

/// The user's setting, for the clipboard and for delimited text.
inline bool guardsFormulas() {
  return QSettings().value("guardFormulas", true).toBool();
}

inline void setGuardsFormulas(bool guards) {
  QSettings().setValue("guardFormulas", guards);
}

}  // namespace warplens::widgets
