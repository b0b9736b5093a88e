#include "widgets/chrome/bubble.hpp"

#include <QEvent>

#include "widgets/chrome/labels.hpp"

namespace warplens::widgets {

Bubble::Bubble(QWidget& control, QWidget& form) : QLabel(&control), control_(&control), form_(&form) {
  withRole(this, "bubble");
  setTextFormat(Qt::PlainText);
  setWordWrap(true);
  setAttribute(Qt::WA_TransparentForMouseEvents);
  hide();
  connect(&control, &QObject::destroyed, this, [this] { delete this; });
}

void Bubble::setMessage(const QString& message) {
  if (message == text()) return;
  setText(message);
  control_->setAccessibleDescription(message);
  for (QWidget* part = control_; part != nullptr; part = part->parentWidget()) {
    if (message.isEmpty()) {
      part->removeEventFilter(this);
    } else {
      part->installEventFilter(this);
    }
  }
  place();
}

bool Bubble::eventFilter(QObject* watched, QEvent* event) {
  const QEvent::Type type = event->type();
  if (type == QEvent::Hide && watched == control_) hide();
  // The control may have come into a window only now, and has ancestors that are not watched yet.
  if (type == QEvent::Show && watched == control_) {
    for (QWidget* part = control_; part != nullptr; part = part->parentWidget())
      part->installEventFilter(this);
  }
  if (type == QEvent::Move || type == QEvent::Resize || type == QEvent::Show) place();
  return false;
}

void Bubble::place() {
  if (text().isEmpty() || !control_->isVisible()) {
    hide();
    return;
  }
  QWidget* window = control_->window();
  if (parentWidget() != window) setParent(window);
  ensurePolished();
  const int across =
      std::min(fontMetrics().horizontalAdvance(text()) + 30, fontMetrics().averageCharWidth() * 52);
  const int down = heightForWidth(across);
  const int top =
      std::clamp(control_->mapTo(window, QPoint()).y(), 0, std::max(0, window->height() - down - 30));
  setGeometry(form_->mapTo(window, QPoint()).x() - across - 6, top, across, down);
  show();
  raise();
}

}  // namespace warplens::widgets
