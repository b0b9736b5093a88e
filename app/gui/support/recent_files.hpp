#pragma once

#include <QStringList>

#include "app/gui/jobs/saved_settings.hpp"

namespace warplens::gui {

/// It is a short list in the settings, with the latest first.
class RecentList {
 public:
  explicit RecentList(QString key) : key_(std::move(key)) {}

  [[nodiscard]] QStringList entries() const { return QSettings().value(key_).toStringList(); }

  void remember(const QString& entry) const {
    constexpr qsizetype kept = 6;
    QStringList all = entries();
    all.removeAll(entry);
    all.prepend(entry);
    QSettings().setValue(key_, all.mid(0, kept));
  }

 private:
  QString key_;
};

/// The host is empty for this computer.
inline RecentList recentFiles(const std::string& host) {
  return RecentList(keyFor(host, "recent"));
}

}  // namespace warplens::gui
