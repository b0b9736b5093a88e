#pragma once

#include <QRegularExpression>
#include <QTextBrowser>

namespace warplens::widgets {

/// Shows Markdown files among the resources in the theme's colours, and follows their links, also to
/// headings.
class MarkdownView : public QTextBrowser {
  Q_OBJECT

 public:
  explicit MarkdownView(QWidget* parent = nullptr);

  /// Marks each place that has this phrase, on this page and the next ones. A page without it has its words
  /// marked.
  void setSought(const QString& text);
  /// Goes to the next such place, and from the last to the first.
  void showNextSought();

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  void restyle();
  void fitPictures();
  void markSought();

  QString sought_;
  /// It matches what is marked on this page.
  QRegularExpression marked_;
};

}  // namespace warplens::widgets
