#include "app/gui/session/gestures.hpp"

#include <QAbstractButton>
#include <QApplication>
#include <QKeyEvent>

namespace warplens::gui {

Gestures::Gestures(QWidget& window) : QObject(&window), window_(&window) {
  sinceLast_.start();
  qApp->installEventFilter(this);
}

bool Gestures::eventFilter(QObject* /*watched*/, QEvent* event) {
  const QEvent::Type type = event->type();
  if (type == QEvent::ShortcutOverride) {
    const auto& key = dynamic_cast<const QKeyEvent&>(*event);
    return QApplication::activeWindow() == window_ &&
           (key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo));
  }
  if (type == QEvent::MouseButtonPress) {
    // One press is seen again at each parent that it is passed to.
    const quint64 time = dynamic_cast<const QMouseEvent&>(*event).timestamp();
    take(type, std::exchange(lastPress_, time) == time);
  } else if (type == QEvent::KeyPress && QApplication::mouseButtons() == Qt::NoButton) {
    QWidget* focus = QApplication::focusWidget();
    take(type, std::exchange(lastFocus_, focus) == focus && qobject_cast<QAbstractButton*>(focus) == nullptr);
  } else if (type == QEvent::Wheel || type == QEvent::Shortcut || type == QEvent::Drop) {
    take(type, type == QEvent::Wheel);
  }
  return false;
}

void Gestures::take(QEvent::Type type, bool continues) {
  constexpr qint64 pauseMilliseconds = 1000;
  const bool paused = sinceLast_.restart() > pauseMilliseconds;
  if (std::exchange(lastType_, type) != type || paused || !continues) emit begun();
}

}  // namespace warplens::gui
