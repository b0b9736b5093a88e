#pragma once

#include <QPlainTextEdit>
#include <optional>

#include "base/error.hpp"
#include "widgets/forms/completion.hpp"

namespace warplens::widgets {

/// It has an expression of several lines, completes the word being typed, and underlines a fault.
class FormulaEdit : public QPlainTextEdit {
  Q_OBJECT

 public:
  explicit FormulaEdit(QWidget* parent = nullptr);

  void setWords(const QStringList& words) { completion_->setWords(words); }
  void setText(const QString& text);
  void setFault(const std::optional<TextPlace>& fault);

 signals:
  /// Emitted for typing and completion, and not for `setText`.
  void edited();

 protected:
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  Completion* completion_;
};

}  // namespace warplens::widgets
