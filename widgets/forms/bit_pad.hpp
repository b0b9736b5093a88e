#pragma once

#include <QWidget>

namespace warplens::widgets {

/// Bits as squares in rows of 8. A click flips one; so does Space, after the arrow keys have chosen it.
class BitPad : public QWidget {
  Q_OBJECT

 public:
  explicit BitPad(QWidget* parent = nullptr);

  /// A string of 0 and 1. Of a very long one only the start is shown.
  void setBits(const QString& bits);
  [[nodiscard]] const QString& bits() const { return bits_; }
  [[nodiscard]] QRect squareOf(int bit) const;

  [[nodiscard]] QSize sizeHint() const override;

 signals:
  void edited();

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  [[nodiscard]] int shownCount() const;
  [[nodiscard]] int bitsPerLine() const { return bits_.size() > 32 ? 16 : 8; }
  void flipCurrent();

  QString bits_;
  int current_ = 0;
};

}  // namespace warplens::widgets
