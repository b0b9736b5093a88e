#pragma once

#include <QWidget>

#include "app/gui/help/manual_pages.hpp"

class QLabel;
class QTreeWidget;
class QTreeWidgetItem;

namespace warplens::widgets {
class MarkdownView;
}  // namespace warplens::widgets

namespace warplens::gui {

/// It shows the manual beside its contents, and searches it.
class ManualWindow : public QWidget {
  Q_OBJECT

 public:
  /// Brings up the one that `parent` has. `page` is a name in docs/, such as "shortcuts.md".
  static void open(QWidget& parent, const QString& page = {});

 private:
  struct Entry {
    ManualPage page;
    QTreeWidgetItem* item;
  };

  explicit ManualWindow(QWidget* parent);
  void listPages();
  void showPage(const QTreeWidgetItem* item);
  /// Lists only the pages that have every word, and shows the most relevant.
  void search(const QString& query);
  void markShownPage(const QUrl& address);

  std::vector<Entry> entries_;
  QTreeWidget* contents_;
  QLabel* noneFound_;
  widgets::MarkdownView* view_;
};

}  // namespace warplens::gui
