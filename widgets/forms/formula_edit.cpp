#include "widgets/forms/formula_edit.hpp"

#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"
#include "widgets/forms/line_edit.hpp"

namespace warplens::widgets {

FormulaEdit::FormulaEdit(QWidget* parent)
    : QPlainTextEdit(parent), completion_(new Completion(*this, [this] {
        return Completion::Cursor{toPlainText().left(textCursor().position()),
                                  QRect(0, cursorRect().top(), width(), cursorRect().height() + 6)};
      })) {
  constexpr int lines = 3;
  setFixedHeight(lines * fontMetrics().lineSpacing() + 16);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  setTabChangesFocus(true);
  connect(completion_, &Completion::chosen, this, [this](int replaced, const QString& word) {
    QTextCursor cursor = textCursor();
    cursor.setPosition(cursor.position() - replaced, QTextCursor::KeepAnchor);
    cursor.insertText(word);
  });
  connect(this, &QPlainTextEdit::textChanged, this, [this] {
    setExtraSelections({});
    completion_->offer();
    emit edited();
  });
}

void FormulaEdit::setText(const QString& text) {
  const QSignalBlocker blocker(this);
  setPlainText(text);
  moveCursor(QTextCursor::End);
}

void FormulaEdit::setFault(const std::optional<TextPlace>& fault) {
  setExtraSelections({});
  if (!fault || toQt(fault->text) != toPlainText() || fault->text.empty()) return;
  const auto lettersUpTo = [&](std::size_t byte) {
    return static_cast<int>(toQt(fault->text.substr(0, byte)).size());
  };
  QTextEdit::ExtraSelection mark{textCursor()};
  // A fault at the very end has no letter of its own.
  mark.cursor.setPosition(std::max(0, std::min(lettersUpTo(fault->begin), lettersUpTo(fault->end) - 1)));
  mark.cursor.setPosition(lettersUpTo(fault->end), QTextCursor::KeepAnchor);
  mark.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
  mark.format.setUnderlineColor(theme().error);
  mark.format.setBackground(theme().errorTint);
  setExtraSelections({mark});
}

bool FormulaEdit::event(QEvent* event) {
  return !isWindowShortcut(event) && QPlainTextEdit::event(event);
}

void FormulaEdit::keyPressEvent(QKeyEvent* event) {
  if (!completion_->takeKey(*event)) QPlainTextEdit::keyPressEvent(event);
}

}  // namespace warplens::widgets
