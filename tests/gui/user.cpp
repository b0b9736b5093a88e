#include "tests/gui/user.hpp"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPointer>
#include <QTimer>

namespace warplens::test {

constexpr const char* dialogPollName = "awaits a dialog";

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

void doubleClick(QWidget& widget, QPoint pixel) {
  QTest::mouseDClick(&widget, Qt::LeftButton, {}, pixel);
  QTest::mouseRelease(&widget, Qt::LeftButton, {}, pixel);  // Or it would stay down, into the next test.
}

void drag(QWidget& widget, QPointF from, QPointF to) {
  dragThrough(widget, {from, to});
}

void dragThrough(QWidget& widget, const QPolygonF& corners, Qt::KeyboardModifiers modifiers) {
  constexpr int moves = 10;
  QTest::mousePress(&widget, Qt::LeftButton, modifiers, corners.front().toPoint());
  for (qsizetype to = 1; to < corners.size(); ++to) {
    const QLineF side(corners[to - 1], corners[to]);
    for (int move = 1; move <= moves; ++move) {
      const QPointF pixel = side.pointAt(static_cast<double>(move) / moves);
      // QTest's own move drops the modifiers.
      QMouseEvent event(QEvent::MouseMove, pixel, widget.mapToGlobal(pixel), Qt::NoButton, Qt::LeftButton,
                        modifiers);
      QCoreApplication::sendEvent(&widget, &event);
    }
  }
  QTest::mouseRelease(&widget, Qt::LeftButton, modifiers, corners.back().toPoint());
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
  // A number counts once the user has left its box.
  auto* number = qobject_cast<QAbstractSpinBox*>(&box);
  if (number == nullptr) number = qobject_cast<QAbstractSpinBox*>(box.parent());
  if (number != nullptr) emit number->editingFinished();
}

void rightClick(QWidget& widget, QPoint pixel) {
  QCursor::setPos(widget.mapToGlobal(pixel));
  QContextMenuEvent event(QContextMenuEvent::Mouse, pixel, widget.mapToGlobal(pixel));
  QApplication::sendEvent(&widget, &event);
}

void chooseFromPopup(const QStringList& path) {
  auto* popup = qobject_cast<QMenu*>(QApplication::activePopupWidget());
  if (popup == nullptr) throw std::runtime_error("no menu is open");
  QAction* chosen = nullptr;
  for (const QString& text : path) {
    const QList<QAction*> actions = (chosen != nullptr ? chosen->menu() : popup)->actions();
    const auto found =
        std::ranges::find(actions, text, [](const QAction* one) { return one->text().remove('&'); });
    if (found == actions.end() || !(*found)->isEnabled())
      throw std::runtime_error("the menu does not offer " + text.toStdString());
    chosen = *found;
  }
  popup->setAttribute(Qt::WA_DeleteOnClose, false);
  popup->close();
  chosen->trigger();
  popup->deleteLater();
}

void onNextDialog(const std::function<void(QWidget&)>& act) {
  auto* poll = new QTimer(QCoreApplication::instance());
  poll->setObjectName(dialogPollName);
  QObject::connect(poll, &QTimer::timeout, poll,
                   [poll, act, present = QPointer(QApplication::activeModalWidget())] {
                     QWidget* dialog = QApplication::activeModalWidget();
                     if (dialog == nullptr || dialog == present) return;
                     poll->stop();
                     act(*dialog);
                   });
  poll->start(10);
}

int forgetAwaitedDialogs() {
  const auto polls = QCoreApplication::instance()->findChildren<QTimer*>(dialogPollName);
  const auto awaited = std::ranges::count_if(polls, &QTimer::isActive);
  qDeleteAll(polls);
  return static_cast<int>(awaited);
}

void answerNextFileDialog(const std::filesystem::path& path) {
  onNextDialog([path](QWidget& dialog) {
    auto& name = find<QLineEdit>(dialog, "fileNameEdit");
    for (QAbstractItemView* files : dialog.findChildren<QAbstractItemView*>()) files->clearSelection();
    name.setText(QString::fromStdString(path));
    QTest::keyClick(&name, Qt::Key_Return);
  });
}

void answerNextQuestion(const QString& button, const std::function<void()>& afterwards) {
  onNextDialog([=](QWidget& dialog) {
    click(find<QAbstractButton>(dialog, button));
    afterwards();
  });
}

QColor colorAt(QWidget& widget, QPointF pixel) {
  return widget.grab().toImage().pixelColor((pixel * widget.devicePixelRatioF()).toPoint());
}

}  // namespace warplens::test
