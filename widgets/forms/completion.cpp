#include "widgets/forms/completion.hpp"

#include <QAbstractItemView>
#include <QKeyEvent>
#include <QStringListModel>

#include "widgets/chrome/labels.hpp"

namespace warplens::widgets {
namespace {

bool isNameLetter(QChar letter) {
  return letter.isLetterOrNumber() || letter == '_';
}

/// Gives where the word that the text ends with starts, or nothing within quoted text.
std::optional<qsizetype> lastWordStart(const QString& text) {
  qsizetype start = 0;
  QChar closing;
  for (qsizetype i = 0; i < text.size(); ++i) {
    const QChar letter = text[i];
    if (!closing.isNull()) {
      if (letter != closing) continue;
      closing = {};
      start = i + 1;
    } else if (QStringView(u"`\"'[").contains(letter)) {
      closing = letter == '[' ? QChar(']') : letter;
      start = i;
    } else if (!isNameLetter(letter)) {
      start = i + 1;
    }
  }
  return closing == '"' || closing == '\'' ? std::nullopt : std::optional(start);
}

}  // namespace

Completion::Completion(QWidget& editor, std::function<Cursor()> cursor)
    : QCompleter(&editor), cursor_(std::move(cursor)), words_(new QStringListModel(this)) {
  setModel(words_);
  setWidget(&editor);
  setCaseSensitivity(Qt::CaseInsensitive);
  setFilterMode(Qt::MatchContains);
  withRole(popup(), "popup")->setAccessibleName(tr("Completions"));
  connect(this, qOverload<const QString&>(&QCompleter::activated), this, &Completion::choose);
}

void Completion::setWords(const QStringList& words) {
  if (words != words_->stringList()) words_->setStringList(words);
}

void Completion::offer(bool evenForNoLetter) {
  const auto [before, area] = cursor_();
  const std::optional<qsizetype> start = lastWordStart(before);
  const QString word = before.mid(start.value_or(0));
  setCompletionPrefix(word.startsWith('`') || word.startsWith('[') ? word.mid(1) : word);
  const bool isName = word.isEmpty() ? evenForNoLetter : !word.front().isDigit();
  const bool isDone =
      words_->stringList().contains(word) || QStringList{"and", "or", "not", "in"}.contains(word);
  if (!start || !isName || (isDone && !evenForNoLetter)) {
    popup()->hide();
    return;
  }
  complete(area);
}

bool Completion::takeKey(const QKeyEvent& key) {
  if ((key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter) && popup()->isVisible()) {
    const QModelIndex index = popup()->currentIndex();
    choose(index.isValid() ? index.data().toString() : currentCompletion());
    return true;
  }
  if (key.keyCombination() != (Qt::CTRL | Qt::Key_Space)) return false;
  offer(true);
  return true;
}

void Completion::choose(const QString& word) {
  const QString before = cursor_().textBefore;
  qsizetype start = lastWordStart(before).value_or(before.size());
  // The first words of a name with spaces may have been typed already.
  for (qsizetype earlier = std::max<qsizetype>(0, before.size() - word.size());
       word.startsWith('`') && earlier < start; ++earlier) {
    const bool startsWord = earlier == 0 || !isNameLetter(before[earlier - 1]);
    if (startsWord && word.sliced(1).startsWith(before.sliced(earlier), Qt::CaseInsensitive)) start = earlier;
  }
  const bool takesArguments = word.endsWith(')') && !word.endsWith("()");
  emit chosen(static_cast<int>(before.size() - start),
              takesArguments ? word.left(word.indexOf('(') + 1) : word);
  popup()->hide();
}

}  // namespace warplens::widgets
