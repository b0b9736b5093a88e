#pragma once

#include <QElapsedTimer>
#include <QEvent>
#include <QObject>
#include <QPointer>
#include <QWidget>

namespace warplens::gui {

/// Watches all input, and tells where one thing that the user does ends and the next begins. A drag is one
/// thing, and so is a burst of typing in one place, or of turning the wheel.
class Gestures : public QObject {
  Q_OBJECT

 public:
  /// In that window, Ctrl+Z and its reverse are kept from text boxes, whose own undo would be a further edit.
  explicit Gestures(QWidget& window);

  bool eventFilter(QObject* watched, QEvent* event) override;

 signals:
  /// Comes before the gesture has any effect.
  void begun();

 private:
  /// `continues` if it may belong with earlier input of its type.
  void take(QEvent::Type type, bool continues);

  QWidget* window_;
  QEvent::Type lastType_ = QEvent::None;
  QElapsedTimer sinceLast_;
  QPointer<QWidget> lastFocus_;
  quint64 lastPress_ = 0;
};

}  // namespace warplens::gui
