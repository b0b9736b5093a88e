#include "widgets/forms/expression_edit.hpp"

#include <QAbstractItemView>
#include <QPainter>

#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::widgets {

ExpressionEdit::ExpressionEdit(QWidget* parent)
    : LineEdit(parent),
      completion_(
          new Completion(*this, [this] { return Completion::Cursor{text().left(cursorPosition())}; })) {
  setMaxLength(std::numeric_limits<int>::max());  // A lasso has many corners.
  connect(completion_, &Completion::chosen, this, [this](int replaced, const QString& word) {
    setSelection(cursorPosition() - replaced, replaced);
    insert(word);
  });
  connect(this, &QLineEdit::textEdited, this, [this] {
    completion_->offer();
    emit edited();
  });
}

void ExpressionEdit::setFault(std::optional<TextPlace> fault) {
  fault_ = std::move(fault);
  update();
}

void ExpressionEdit::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Down && !completion_->popup()->isVisible()) {
    completion_->offer(true);
  } else if (!completion_->takeKey(*event)) {
    LineEdit::keyPressEvent(event);
  }
}

void ExpressionEdit::paintEvent(QPaintEvent* event) {
  LineEdit::paintEvent(event);
  if (!fault_ || toQt(fault_->text) != text()) return;
  const auto widthOf = [this](const QString& part) { return fontMetrics().horizontalAdvance(part); };
  // The text may have scrolled, and only the cursor tells how far.
  const int origin = cursorRect().center().x() + 1 - widthOf(text().left(cursorPosition()));
  const int left = origin + widthOf(toQt(fault_->text.substr(0, fault_->begin)));
  const int right = std::max(origin + widthOf(toQt(fault_->text.substr(0, fault_->end))), left + 7);
  QPainter painter(this);
  painter.setClipRect(rect().adjusted(4, 0, -4, 0));
  painter.fillRect(left, (height() + fontMetrics().height()) / 2, right - left, 2, theme().error);
}

}  // namespace warplens::widgets
