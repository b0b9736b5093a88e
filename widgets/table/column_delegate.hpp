#pragma once

#include <QStyledItemDelegate>

namespace warplens::widgets {

/// Draws an item that has facts as a column: its name over the facts, beside a small histogram.
class ColumnDelegate : public QStyledItemDelegate {
 public:
  /// A QString. Screen readers get it too.
  static constexpr int factsRole = Qt::AccessibleDescriptionRole;
  /// A QList<double> of heights from 0 to 1.
  static constexpr int barsRole = Qt::UserRole;
  /// It is a QStringList of small lines that go under an ordinary item.
  static constexpr int linesRole = Qt::UserRole + 1;

  using QStyledItemDelegate::QStyledItemDelegate;

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

 protected:
  bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                   const QModelIndex& index) override;

 private:
  /// Gives the option for an item without its small lines.
  [[nodiscard]] QStyleOptionViewItem firstLineOf(QStyleOptionViewItem option, const QModelIndex& index) const;
  void paintWithLines(QPainter& painter, const QStyleOptionViewItem& option, const QModelIndex& index) const;
};

}  // namespace warplens::widgets
