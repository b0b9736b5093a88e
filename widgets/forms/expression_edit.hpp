#pragma once

#include <optional>

#include "base/error.hpp"
#include "widgets/forms/line_edit.hpp"

class QStringListModel;

namespace warplens::widgets {

/// A line for an expression. It completes the word being typed, and underlines a fault.
class ExpressionEdit : public LineEdit {
  Q_OBJECT

 public:
  explicit ExpressionEdit(QWidget* parent = nullptr);

  /// Names as they are to be typed, and functions with their parameters, such as "round(x, digits)".
  void setWords(const QStringList& words);

  /// It is drawn while the text is the one that it is about.
  void setFault(std::optional<TextPlace> fault);

 signals:
  /// By typing or by completion.
  void edited();

 protected:
  void keyPressEvent(QKeyEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  /// Of the word that ends at the cursor; nothing within quoted text.
  [[nodiscard]] std::optional<int> wordStart() const;
  void offerWords(bool evenForNoLetter);
  void complete(const QString& word);

  QStringListModel* words_;
  QCompleter* completer_;
  std::optional<TextPlace> fault_;
};

}  // namespace warplens::widgets
