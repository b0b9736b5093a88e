#pragma once

#include <QFrame>
#include <functional>

class QLabel;
class QPushButton;

namespace warplens::widgets {

/// Messages across the top of the window, which stay until they are dismissed and block nothing.
class Banner : public QFrame {
  Q_OBJECT

 public:
  explicit Banner(QWidget* parent = nullptr);

  /// These add a line, so that a second message does not hide the first.
  void addNote(const QString& message);
  void addError(const QString& message);

  /// A button that dismisses the banner and calls `remedy`.
  void offer(const QString& label, std::function<void()> remedy);

  void dismiss();

 private:
  QStringList lines_;
  QLabel* label_;
  QPushButton* remedyButton_;
  std::function<void()> remedy_;
};

}  // namespace warplens::widgets
