#include "widgets/table/column_delegate.hpp"

#include <QPainter>
#include <algorithm>

#include "widgets/chrome/theme.hpp"

namespace warplens::widgets {
namespace {

void paintBars(QPainter& painter, const QRectF& area, const QList<double>& heights) {
  const double width = area.width() / static_cast<double>(std::max<qsizetype>(heights.size(), 1));
  double left = area.left();
  for (const double share : heights) {
    const double height = share > 0 ? std::max(1.0, share * area.height()) : 0;
    painter.fillRect(QRectF(left, area.bottom() - height, width > 4 ? width - 1 : width, height),
                     theme().accent);
    left += width;
  }
}

}  // namespace

void ColumnDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                           const QModelIndex& index) const {
  const QVariant facts = index.data(factsRole);
  if (!facts.isValid()) {
    QStyledItemDelegate::paint(painter, option, index);
    return;
  }
  painter->save();
  if (option.state.testFlag(QStyle::State_Selected)) painter->fillRect(option.rect, theme().tint);
  const QRect area = option.rect.adjusted(1, 2, -4, -2);
  painter->setPen(theme().text);
  painter->drawText(
      area, Qt::AlignTop,
      option.fontMetrics.elidedText(index.data().toString().simplified(), Qt::ElideMiddle, area.width()));

  QFont small = option.font;
  small.setPointSizeF(small.pointSizeF() * 0.88);
  painter->setFont(small);
  painter->setPen(theme().muted);
  // In a narrow list the bars give way to the words.
  const int barsWidth =
      std::clamp(area.width() - QFontMetrics(small).horizontalAdvance(facts.toString()) - 6, 22, 44);
  painter->drawText(
      area, Qt::AlignBottom,
      QFontMetrics(small).elidedText(facts.toString(), Qt::ElideRight, area.width() - barsWidth - 4));
  paintBars(*painter, QRectF(area).adjusted(area.width() - barsWidth, option.fontMetrics.height(), 0, -1),
            index.data(barsRole).value<QList<double>>());
  painter->restore();
}

QSize ColumnDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
  if (!index.data(factsRole).isValid()) return QStyledItemDelegate::sizeHint(option, index);
  return {0, 2 * option.fontMetrics.height() + 4};
}

}  // namespace warplens::widgets
