// What a user does to real widgets, and sees on them.
#pragma once

#include <QTest>
#include <QWidget>
#include <functional>
#include <stdexcept>

/// For GoogleTest's messages.
inline void PrintTo(const QString& text, std::ostream* out) {  // NOLINT(readability-identifier-naming)
  *out << '"' << text.toStdString() << '"';
}

namespace warplens::test {

/// Runs the event loop until `condition` holds. Throws after a long time.
void waitUntil(const std::function<bool()>& condition);

/// The first visible one whose accessible name, object name or text is `name`; any, if that is empty.
template <class Widget>
Widget& find(const QWidget& within, const QString& name = {}) {
  for (Widget* widget : within.findChildren<Widget*>()) {
    const QStringList names{"", widget->accessibleName(), widget->objectName(),
                            widget->property("text").toString()};
    if (widget->isVisible() && names.contains(name)) return *widget;
  }
  throw std::runtime_error("no such widget is visible: " + name.toStdString());
}

/// Of every visible label, a line each.
std::string visibleText(const QWidget& within);

void click(QWidget& widget);
void doubleClick(QWidget& widget, QPoint pixel);
void drag(QWidget& widget, QPointF from, QPointF to);
void dragThrough(QWidget& widget, const QPolygonF& corners, Qt::KeyboardModifiers modifiers = {});
void turnWheel(QWidget& widget, QPointF at, int notches);

/// Replaces what a box holds, key by key.
void type(QWidget& box, const QString& text);
void rightClick(QWidget& widget, QPoint pixel);
/// Takes an entry of the menu that is open, after those of any submenus that lead to it.
void chooseFromPopup(const QStringList& path);

/// Calls `act` on the next modal dialog, from within its event loop.
void onNextDialog(const std::function<void(QWidget&)>& act);
void answerNextFileDialog(const std::filesystem::path& path);
/// Clicks that button of the next message box, and then calls `afterwards`, which may await another dialog.
void answerNextQuestion(const QString& button, const std::function<void()>& afterwards = [] {});
/// Gives how many have not come, which would otherwise be taken from the next test.
int forgetAwaitedDialogs();

QColor colorAt(QWidget& widget, QPointF pixel);

}  // namespace warplens::test
