#pragma once

#include <QWidget>

class QLabel;
class QListWidget;

namespace warplens::widgets {
class MarkdownView;
}  // namespace warplens::widgets

namespace warplens::gui {

/// The pages that the README lists, which are built into the program.
class ManualWindow : public QWidget {
  Q_OBJECT

 public:
  /// Brings up the one that `parent` has. `page` is a name in docs/, such as "shortcuts.md".
  static void open(QWidget& parent, const QString& page = {});

 private:
  explicit ManualWindow(QWidget* parent);
  void listPages();
  void search(const QString& text);
  void markShownPage(const QUrl& page);

  QListWidget* pages_;
  QLabel* noneFound_;
  widgets::MarkdownView* view_;
};

}  // namespace warplens::gui
