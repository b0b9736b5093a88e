#pragma once

#include <optional>

#include "base/error.hpp"
#include "widgets/forms/completion.hpp"
#include "widgets/forms/line_edit.hpp"

namespace warplens::widgets {

/// A line for an expression. It completes the word being typed, and underlines a fault.
class ExpressionEdit : public LineEdit {
  Q_OBJECT

 public:
  explicit ExpressionEdit(QWidget* parent = nullptr);

  void setWords(const QStringList& words) { completion_->setWords(words); }
  /// It is drawn while the text is the one that it is about.
  void setFault(std::optional<TextPlace> fault);

 signals:
  /// By typing or by completion.
  void edited();

 protected:
  void keyPressEvent(QKeyEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  Completion* completion_;
  std::optional<TextPlace> fault_;
};

}  // namespace warplens::widgets
