#pragma once

#include <QList>
#include <QString>

namespace warplens::gui {

/// It is a page of the manual, as the README's table lists it.
struct ManualPage {
  QString section;
  QString title;
  /// It is a name in docs/, such as "shortcuts.md".
  QString file;
  QString subject;
  QString text;

  /// Gives 0 unless the page has every word of the query. A page that is about them scores more than one that
  /// only mentions them.
  [[nodiscard]] qsizetype relevanceTo(const QString& query) const;
};

/// Reads the pages that are built into the program, in the README's order.
QList<ManualPage> readManual();

}  // namespace warplens::gui
