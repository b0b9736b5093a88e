#pragma once

#include <QStyledItemDelegate>

namespace warplens::widgets {

/// Draws a string of bits, with those marked that differ from a template's.
class BitsDelegate : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  void setTemplate(const QString& bits) { template_ = bits; }

  /// Within a cell.
  static QRect placeOf(int bit, const QRect& cell, const QFontMetrics& metrics);

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

 private:
  QString template_;
};

}  // namespace warplens::widgets
