#include "widgets/table/page_model.hpp"

#include <algorithm>
#include <cmath>

#include "base/format.hpp"
#include "widgets/chrome/colors.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::widgets {
namespace {

QVariant alignmentOf(const model::ColumnInfo& column) {
  return QVariant::fromValue(Qt::AlignVCenter |
                             (column.kind == ColumnKind::number ? Qt::AlignRight : Qt::AlignLeft));
}

/// The colours stand for one column at a time, or one of them would have two meanings.
bool hasColors(const model::ColumnInfo& column, const Page& page) {
  if (page.coloredColumn.empty()) return column.holdsClusters;
  const bool hasFewTexts =
      column.kind == ColumnKind::text && column.categories.count <= std::ssize(clusterPalette);
  return column.name == page.coloredColumn && (column.holdsClusters || hasFewTexts);
}

/// Integers may be ids or years, so they keep every digit and get no separators.
QString displayText(const model::ColumnInfo& column, const model::Cell& cell, bool isMeasured) {
  if (std::isnan(cell.value)) return {};
  if (const std::string name = column.nameOfValue(cell.value); !name.empty() && name != cell.text)
    return toQt(name);
  const int digits = isMeasured ? 6 : 12;
  if (isFloat(column.type))
    return toQt(formatNumber(cell.value, column.type == ScalarType::float32 ? 7 : digits));
  const bool isCount = isMeasured && column.kind == ColumnKind::number && std::abs(cell.value) < 0x1p53;
  return toQt(isCount ? formatCount(std::llround(cell.value)) : cell.text);
}

}  // namespace

void PageModel::setPage(Page page) {
  const bool sameShape =
      page.cells.size() == page_.cells.size() &&
      std::ranges::equal(page.columns, page_.columns, {}, &model::ColumnInfo::name, &model::ColumnInfo::name);
  if (!sameShape || page.cells.empty()) {
    beginResetModel();
    page_ = std::move(page);
    endResetModel();
    return;
  }
  page_ = std::move(page);
  emit dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
  emit headerDataChanged(Qt::Vertical, 0, rowCount({}) - 1);
  emit headerDataChanged(Qt::Horizontal, 0, columnCount({}) - 1);
}

int PageModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(page_.cells.size());
}

int PageModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(page_.columns.size());
}

QVariant PageModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) return {};
  const model::ColumnInfo& column = page_.columns[index.column()];
  const model::Cell& cell = page_.cells[index.row()][index.column()];
  switch (role) {
    case Qt::DisplayRole: return displayText(column, cell, page_.isMeasured);
    case Qt::ToolTipRole: return plainToolTip(toQt(cell.text));
    case Qt::TextAlignmentRole: return alignmentOf(column);
    case Qt::BackgroundRole:
      return page_.selected.empty() || page_.selected[index.row()] == 0 ? QVariant() : theme().tint;
    case Qt::DecorationRole:
      if (!hasColors(column, page_) || std::isnan(cell.value)) return {};
      return clusterColor(static_cast<int>(cell.value));
    default: return {};
  }
}

QVariant PageModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation == Qt::Vertical) {
    if (role == Qt::TextAlignmentRole) return QVariant::fromValue(Qt::AlignVCenter | Qt::AlignRight);
    const bool exists = section >= 0 && section < rowCount({});
    return exists && role == Qt::DisplayRole ? toQt(formatCount(page_.placeOf(section) + 1)) : QVariant();
  }
  if (section < 0 || section >= columnCount({})) return {};
  const model::ColumnInfo& column = page_.columns[section];
  switch (role) {
    case Qt::DisplayRole:
      if (section != page_.sortColumn) return toQt(column.title());
      return toQt(column.title()) + (page_.descending ? " ▾" : " ▴");
    case Qt::ToolTipRole:
      return tr("%1 Click to sort, or right-click for more.").arg(asSentence(toQt(column.plainTypeName())));
    case Qt::TextAlignmentRole: return alignmentOf(column);
    default: return {};
  }
}

}  // namespace warplens::widgets
