#include "widgets/forms/bit_pad.hpp"

#include <QMouseEvent>
#include <QPainter>

#include "widgets/chrome/theme.hpp"

namespace warplens::widgets {

BitPad::BitPad(QWidget* parent) : QWidget(parent) {
  setAccessibleName(tr("Bits"));
  setFocusPolicy(Qt::StrongFocus);
  setCursor(Qt::PointingHandCursor);
  setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

void BitPad::setBits(const QString& bits) {
  bits_ = bits;
  setAccessibleDescription(bits);
  updateGeometry();
  update();
}

int BitPad::shownCount() const {
  constexpr qsizetype most = 1024;
  return static_cast<int>(std::min(bits_.size(), most));
}

QRect BitPad::squareOf(int bit) const {
  const int side = fontMetrics().height() + (bitsPerLine() > 8 ? 1 : 10);
  return {bit % bitsPerLine() * side, bit / bitsPerLine() * side, side, side};
}

QSize BitPad::sizeHint() const {
  return {squareOf(bitsPerLine() - 1).right() + 1,
          bits_.isEmpty() ? 0 : squareOf(shownCount() - 1).bottom() + 1};
}

void BitPad::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  for (int bit = 0; bit < shownCount(); ++bit) {
    const bool set = bits_[bit] == '1';
    const QRectF square = QRectF(squareOf(bit)).adjusted(1, 1, -1, -1);
    painter.setPen(hasFocus() && bit == current_ ? QPen(theme().text, 2) : QPen(theme().border));
    painter.setBrush(set ? theme().accent : theme().surface);
    painter.drawRoundedRect(square, 3, 3);
    painter.setPen(set ? Qt::white : theme().muted);
    painter.drawText(square, Qt::AlignCenter, bits_[bit]);
  }
}

void BitPad::flipCurrent() {
  if (current_ >= shownCount()) return;
  bits_[current_] = bits_[current_] == '1' ? '0' : '1';
  setBits(bits_);
  emit edited();
}

void BitPad::mousePressEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) return;
  const int side = squareOf(0).width();
  current_ = event->pos().y() / side * bitsPerLine() + event->pos().x() / side;
  flipCurrent();
}

void BitPad::keyPressEvent(QKeyEvent* event) {
  switch (event->key()) {
    case Qt::Key_Left: --current_; break;
    case Qt::Key_Right: ++current_; break;
    case Qt::Key_Up: current_ -= bitsPerLine(); break;
    case Qt::Key_Down: current_ += bitsPerLine(); break;
    case Qt::Key_Space: flipCurrent(); break;
    default: QWidget::keyPressEvent(event);
  }
  current_ = std::max(0, std::min(current_, shownCount() - 1));
  update();
}

}  // namespace warplens::widgets
