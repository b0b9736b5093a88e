#pragma once

#include <QSettings>
#include <QStringList>

namespace warplens::gui {

/// The latest first.
inline QStringList recentFiles() {
  return QSettings().value("recent").toStringList();
}

inline void rememberFile(const QString& path) {
  constexpr qsizetype kept = 6;
  QStringList paths = recentFiles();
  paths.removeAll(path);
  paths.prepend(path);
  QSettings().setValue("recent", paths.mid(0, kept));
}

}  // namespace warplens::gui
