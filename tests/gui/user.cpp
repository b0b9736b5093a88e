#include "tests/gui/user.hpp"

#include <QLabel>
#include <QLineEdit>
#include <QTimer>

namespace warplens::test {

void waitUntil(const std::function<bool()>& condition) {
  if (!QTest::qWaitFor(condition, std::chrono::minutes(1))) throw std::runtime_error("waited in vain");
}

std::string visibleText(const QWidget& within) {
  std::string text;
  for (const QLabel* label : within.findChildren<QLabel*>()) {
    if (label->isVisible()) text += label->text().toStdString() + '\n';
  }
  return text;
}

void click(QWidget& widget) {
  QTest::mouseClick(&widget, Qt::LeftButton, {}, {8, widget.height() / 2});  // On the box of a check box.
}

void drag(QWidget& widget, QPointF from, QPointF to) {
  constexpr int moves = 10;
  QTest::mousePress(&widget, Qt::LeftButton, {}, from.toPoint());
  for (int move = 1; move <= moves; ++move) {
    QTest::mouseMove(&widget, (from + (to - from) * move / moves).toPoint());
  }
  QTest::mouseRelease(&widget, Qt::LeftButton, {}, to.toPoint());
}

void turnWheel(QWidget& widget, QPointF at, int notches) {
  QWheelEvent event(at, widget.mapToGlobal(at), {}, {0, notches * QWheelEvent::DefaultDeltasPerStep}, {}, {},
                    Qt::NoScrollPhase, false);
  QCoreApplication::sendEvent(&widget, &event);
}

void type(QWidget& box, const QString& text) {
  QTest::keySequence(&box, QKeySequence::SelectAll);
  QTest::keyClick(&box, Qt::Key_Backspace);
  QTest::keyClicks(&box, text);
}

void onNextDialog(const std::function<void(QWidget&)>& act) {
  QTimer::singleShot(10, [act] {
    if (QWidget* dialog = QApplication::activeModalWidget()) {
      act(*dialog);
    } else {
      onNextDialog(act);
    }
  });
}

void answerNextFileDialog(const std::filesystem::path& path) {
  onNextDialog([path](QWidget& dialog) {
    auto& name = find<QLineEdit>(dialog, "fileNameEdit");
    name.setText(QString::fromStdString(path));
    QTest::keyClick(&name, Qt::Key_Return);
  });
}

QColor colorAt(QWidget& widget, QPointF pixel) {
  return widget.grab().toImage().pixelColor((pixel * widget.devicePixelRatioF()).toPoint());
}

}  // namespace warplens::test
