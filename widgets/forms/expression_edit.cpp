#include "widgets/forms/expression_edit.hpp"

#include <QAbstractItemView>
#include <QCompleter>
#include <QPainter>
#include <QStringListModel>

#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::widgets {

ExpressionEdit::ExpressionEdit(QWidget* parent)
    : LineEdit(parent), words_(new QStringListModel(this)), completer_(new QCompleter(words_, this)) {
  setMaxLength(std::numeric_limits<int>::max());  // A lasso has many corners.
  completer_->setWidget(this);
  completer_->setCaseSensitivity(Qt::CaseInsensitive);
  completer_->setFilterMode(Qt::MatchContains);
  withRole(completer_->popup(), "popup")->setAccessibleName(tr("Completions"));
  connect(completer_, qOverload<const QString&>(&QCompleter::activated), this, &ExpressionEdit::complete);
  connect(this, &QLineEdit::textEdited, this, [this] {
    offerWords(false);
    emit edited();
  });
}

void ExpressionEdit::setWords(const QStringList& words) {
  if (words != words_->stringList()) words_->setStringList(words);
}

void ExpressionEdit::setFault(std::optional<TextPlace> fault) {
  fault_ = std::move(fault);
  update();
}

std::optional<int> ExpressionEdit::wordStart() const {
  const QString before = text().left(cursorPosition());
  int start = 0;
  QChar quote;
  for (int i = 0; i < before.size(); ++i) {
    const QChar letter = before[i];
    if (!quote.isNull() && letter != quote) continue;
    if (letter == '`' || letter == '"' || letter == '\'') {
      quote = quote.isNull() ? letter : QChar();
      start = quote.isNull() ? i + 1 : i;
    } else if (!letter.isLetterOrNumber() && letter != '_') {
      start = i + 1;
    }
  }
  return quote.isNull() || quote == '`' ? std::optional(start) : std::nullopt;
}

void ExpressionEdit::offerWords(bool evenForNoLetter) {
  const std::optional<int> start = wordStart();
  const QString word = text().left(cursorPosition()).mid(start.value_or(0));
  completer_->setCompletionPrefix(word.startsWith('`') ? word.mid(1) : word);
  const bool isName = word.isEmpty() ? evenForNoLetter : !word.front().isDigit();
  const bool isDone =
      words_->stringList().contains(word) || QStringList{"and", "or", "not", "in"}.contains(word);
  if (!start || !isName || (isDone && !evenForNoLetter)) {
    completer_->popup()->hide();
    return;
  }
  completer_->complete();
}

void ExpressionEdit::complete(const QString& word) {
  const int start = wordStart().value_or(cursorPosition());
  setSelection(start, cursorPosition() - start);
  const bool isFunction = word.endsWith(')');
  insert(isFunction && !word.endsWith("()") ? word.left(word.indexOf('(') + 1) : word);
  completer_->popup()->hide();
}

void ExpressionEdit::keyPressEvent(QKeyEvent* event) {
  const bool takes = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
  if (takes && completer_->popup()->isVisible()) {
    const QModelIndex chosen = completer_->popup()->currentIndex();
    complete(chosen.isValid() ? chosen.data().toString() : completer_->currentCompletion());
  } else if (event->keyCombination() == (Qt::CTRL | Qt::Key_Space) ||
             (event->key() == Qt::Key_Down && !completer_->popup()->isVisible())) {
    offerWords(true);
  } else {
    LineEdit::keyPressEvent(event);
  }
}

void ExpressionEdit::paintEvent(QPaintEvent* event) {
  LineEdit::paintEvent(event);
  if (!fault_ || toQt(fault_->text) != text()) return;
  const auto widthOf = [this](const QString& part) { return fontMetrics().horizontalAdvance(part); };
  // The text may have scrolled, and only the cursor tells how far.
  const int origin = cursorRect().center().x() + 1 - widthOf(text().left(cursorPosition()));
  const int left = origin + widthOf(toQt(fault_->text.substr(0, fault_->begin)));
  const int right = std::max(origin + widthOf(toQt(fault_->text.substr(0, fault_->end))), left + 7);
  QPainter painter(this);
  painter.setClipRect(rect().adjusted(4, 0, -4, 0));
  painter.fillRect(left, (height() + fontMetrics().height()) / 2, right - left, 2, theme().error);
}

}  // namespace warplens::widgets
