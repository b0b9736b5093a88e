#include "widgets/forms/number_edit.hpp"

#include <QLineEdit>
#include <QWheelEvent>
#include <algorithm>
#include <cmath>

#include "base/format.hpp"
#include "widgets/forms/line_edit.hpp"
#include "widgets/forms/spin_box.hpp"

namespace warplens::widgets {

NumberEdit::NumberEdit(bool whole, Interval bounds, QWidget* parent)
    : QAbstractSpinBox(parent), whole_(whole), bounds_(bounds) {
  setFocusPolicy(Qt::StrongFocus);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  indentText(*this);
  typing_.setSingleShot(true);
  typing_.setInterval(900);
  connect(lineEdit(), &QLineEdit::textEdited, &typing_, qOverload<>(&QTimer::start));
  connect(&typing_, &QTimer::timeout, this, &NumberEdit::edited);
  connect(this, &QAbstractSpinBox::editingFinished, this, &NumberEdit::endTyping);
}

void NumberEdit::endTyping() {
  if (!typing_.isActive()) return;
  typing_.stop();
  emit edited();
}

void NumberEdit::setText(const QString& text) {
  typing_.stop();
  lineEdit()->setText(text);
  lineEdit()->setCursorPosition(hasFocus() ? static_cast<int>(text.size()) : 0);
}

void NumberEdit::setPlaceholder(const QString& text) {
  lineEdit()->setPlaceholderText(text);
}

void NumberEdit::setAutomatic(double value) {
  automatic_ = QString::number(value, 'g', QLocale::FloatingPointShortest);
  const bool isWhole = whole_ || std::abs(value) >= 1e5;
  setPlaceholder(isWhole ? QString::number(std::round(value), 'g', 15) : QString::number(value, 'g', 5));
}

void NumberEdit::setAutomatic(const QString& text) {
  automatic_ = text;
  setPlaceholder(text);
}

bool NumberEdit::event(QEvent* event) {
  // A shortcut may export or save, which must be with the number that the box shows.
  const auto* key =
      event->type() == QEvent::ShortcutOverride ? dynamic_cast<const QKeyEvent*>(event) : nullptr;
  if (key != nullptr && key->modifiers().testFlag(Qt::ControlModifier) && key->key() != Qt::Key_Control)
    endTyping();
  return !isWindowShortcut(event) && QAbstractSpinBox::event(event);
}

void NumberEdit::stepBy(int steps) {
  bool isNumber = false;
  const double value = effectiveText().toDouble(&isNumber);
  if (!isNumber && !effectiveText().isEmpty()) return;
  // A step changes the third significant digit.
  const double step = whole_ || value == 0 ? 1 : std::pow(10.0, std::floor(std::log10(std::abs(value))) - 2);
  const double stepped = std::clamp(roundToPrecision(value + steps * step, step), bounds_.low, bounds_.high);
  setText(QString::number(stepped, 'g', 15));
  emit edited();
}

QSize NumberEdit::sizeHint() const {
  return {fontMetrics().horizontalAdvance("000000") + 26, QAbstractSpinBox::sizeHint().height()};
}

// Scrolling a form must not change the values that pass under the pointer.
void NumberEdit::wheelEvent(QWheelEvent* event) {
  if (hasFocus()) {
    QAbstractSpinBox::wheelEvent(event);
  } else {
    event->ignore();
  }
}

}  // namespace warplens::widgets
