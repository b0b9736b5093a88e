#include "widgets/table/bits_delegate.hpp"

#include <QPainter>

#include "widgets/chrome/theme.hpp"

namespace warplens::widgets {

QRect BitsDelegate::placeOf(int bit, const QRect& cell, const QFontMetrics& metrics) {
  constexpr int groupGap = 5;
  const int width = metrics.horizontalAdvance('0') + 2;
  return {cell.left() + 6 + bit * width + bit / 8 * groupGap, cell.top() + 2, width, cell.height() - 4};
}

void BitsDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& index) const {
  const QString bits = index.data().toString();
  const QRect visible = option.widget->rect().intersected(option.rect);
  painter->save();
  for (int bit = 0; bit < std::min(bits.size(), template_.size()); ++bit) {
    const QRect place = placeOf(bit, option.rect, option.fontMetrics);
    if (!place.intersects(visible)) continue;
    const bool differs = bits[bit] != template_[bit];
    if (differs) painter->fillRect(place, theme().error);
    painter->setPen(differs ? theme().surface : theme().text);
    painter->drawText(place, Qt::AlignCenter, bits[bit]);
  }
  painter->restore();
}

QSize BitsDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const {
  return {placeOf(static_cast<int>(template_.size()), {}, option.fontMetrics).left() + 6,
          option.fontMetrics.height()};
}

}  // namespace warplens::widgets
