#include "widgets/table/column_delegate.hpp"

#include <QPainter>
#include <algorithm>

#include "widgets/chrome/theme.hpp"

namespace warplens::widgets {
namespace {

QFont smallerFont(QFont font) {
  font.setPointSizeF(font.pointSizeF() * 0.88);
  return font;
}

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
    paintWithLines(*painter, option, index);
    return;
  }
  painter->save();
  if (option.state.testFlag(QStyle::State_Selected)) painter->fillRect(option.rect, theme().tint);
  const QRect area = option.rect.adjusted(1, 2, -4, -2);
  const QFont small = smallerFont(option.font);
  const QString name = index.data().toString().simplified();
  // The bars stand beside the name unless it is long, and give way to the words.
  constexpr int widestBars = 44;
  const int nameWidth = option.fontMetrics.horizontalAdvance(name);
  const int factsWidth = QFontMetrics(small).horizontalAdvance(facts.toString());
  const bool areBesideName = nameWidth < std::max(factsWidth, area.width() - widestBars - 6);
  const int barsWidth =
      std::clamp(area.width() - (areBesideName ? nameWidth : factsWidth) - 6, 22, widestBars);
  const int narrowed = area.width() - barsWidth - 4;

  painter->setPen(theme().text);
  painter->drawText(
      area, Qt::AlignTop,
      option.fontMetrics.elidedText(name, Qt::ElideMiddle, areBesideName ? narrowed : area.width()));
  painter->setFont(small);
  painter->setPen(theme().muted);
  painter->drawText(area, Qt::AlignBottom,
                    QFontMetrics(small).elidedText(facts.toString(), Qt::ElideRight,
                                                   areBesideName ? area.width() : narrowed));
  const int line = option.fontMetrics.height();
  paintBars(
      *painter,
      QRectF(area.right() + 1 - barsWidth, area.top() + (areBesideName ? 1 : line), barsWidth, line - 2),
      index.data(barsRole).value<QList<double>>());
  painter->restore();
}

QStyleOptionViewItem ColumnDelegate::firstLineOf(QStyleOptionViewItem option,
                                                 const QModelIndex& index) const {
  option.rect.setHeight(QStyledItemDelegate::sizeHint(option, index).height());
  return option;
}

void ColumnDelegate::paintWithLines(QPainter& painter, const QStyleOptionViewItem& option,
                                    const QModelIndex& index) const {
  const QStyleOptionViewItem first = firstLineOf(option, index);
  if (option.state.testFlag(QStyle::State_Selected)) painter.fillRect(option.rect, theme().tint);
  QStyledItemDelegate::paint(&painter, first, index);
  painter.save();
  painter.setFont(smallerFont(option.font));
  painter.setPen(theme().muted);
  const QFontMetrics metrics = painter.fontMetrics();
  QRect area(first.rect.left() + 4, first.rect.bottom(), first.rect.width() - 6, metrics.height());
  for (const QString& line : index.data(linesRole).toStringList()) {
    painter.drawText(area, Qt::AlignTop, metrics.elidedText(line.simplified(), Qt::ElideRight, area.width()));
    area.translate(0, metrics.height());
  }
  painter.restore();
}

bool ColumnDelegate::editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                                 const QModelIndex& index) {
  return QStyledItemDelegate::editorEvent(event, model, firstLineOf(option, index), index);
}

QSize ColumnDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
  if (!index.data(factsRole).isValid()) {
    const auto lines = static_cast<int>(index.data(linesRole).toStringList().size());
    return QStyledItemDelegate::sizeHint(option, index) +
           QSize(0, lines * QFontMetrics(smallerFont(option.font)).height());
  }
  return {0, 2 * option.fontMetrics.height() + 4};
}

}  // namespace warplens::widgets
