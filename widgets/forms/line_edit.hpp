#pragma once

#include <QKeyEvent>
#include <QLineEdit>

namespace warplens::widgets {

/// On X11 a line edit would take Ctrl+E, which exports, for "end of line", and Ctrl+B for "back".
inline bool isWindowShortcut(const QEvent* event) {
  const auto* key =
      event->type() == QEvent::ShortcutOverride ? dynamic_cast<const QKeyEvent*>(event) : nullptr;
  return key != nullptr && key->modifiers() == Qt::ControlModifier &&
         (key->key() == Qt::Key_E || key->key() == Qt::Key_B);
}

/// Leaves the window its shortcuts.
class LineEdit : public QLineEdit {
 public:
  using QLineEdit::QLineEdit;

  bool event(QEvent* event) override { return !isWindowShortcut(event) && QLineEdit::event(event); }
};

}  // namespace warplens::widgets
