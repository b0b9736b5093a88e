#pragma once

#include <QLabel>

namespace warplens::widgets {

/// It shows a message to the left of a control, over whatever is there, so that the form does not move.
class Bubble : public QLabel {
  Q_OBJECT

 public:
  /// It goes with the control, and stays left of `form`.
  Bubble(QWidget& control, QWidget& form);

  /// An empty one hides it.
  void setMessage(const QString& message);

  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void place();

  QWidget* control_;
  QWidget* form_;
};

}  // namespace warplens::widgets
