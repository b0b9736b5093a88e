#pragma once

#include <QCompleter>

class QKeyEvent;
class QStringListModel;

namespace warplens::widgets {

/// It offers the names and functions that may finish the word being typed in an expression.
class Completion : public QCompleter {
  Q_OBJECT

 public:
  struct Cursor {
    QString textBefore;
    /// The list opens under this, or by default under the whole editor.
    QRect area;
  };

  Completion(QWidget& editor, std::function<Cursor()> cursor);

  /// Takes names as they are to be typed, and functions with their parameters, such as "round(x, digits)".
  void setWords(const QStringList& words);
  void offer(bool evenForNoLetter = false);
  /// Gives whether it has used the key.
  bool takeKey(const QKeyEvent& key);

 signals:
  /// The editor is to put the text in place of that many letters before its cursor.
  void chosen(int replaced, const QString& text);

 private:
  void choose(const QString& word);

  std::function<Cursor()> cursor_;
  QStringListModel* words_;
};

}  // namespace warplens::widgets
