#pragma once

#include <QFrame>
#include <functional>
#include <vector>

class QHBoxLayout;
class QLabel;

namespace warplens::widgets {

/// Messages across the top of the window, which stay until they are dismissed and block nothing.
class Banner : public QFrame {
  Q_OBJECT

 public:
  explicit Banner(QWidget* parent = nullptr);

  /// These add a line, so that a second message does not hide the first.
  void addNote(const QString& message);
  void addError(const QString& message);

  /// A button that dismisses the banner and calls `apply`.
  struct Remedy {
    QString label;
    std::function<void()> apply;
  };

  /// In place of those offered before.
  void offer(const std::vector<Remedy>& remedies);

  void dismiss();

 private:
  QStringList lines_;
  QLabel* label_;
  QHBoxLayout* remedies_;
};

}  // namespace warplens::widgets
