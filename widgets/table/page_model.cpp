#include "widgets/table/page_model.hpp"

#include <algorithm>
#include <cmath>

#include "base/format.hpp"
#include "widgets/chrome/colors.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::widgets {
namespace {

QVariant alignmentOf(const Column& column) {
  return QVariant::fromValue(Qt::AlignVCenter |
                             (column.kind == ColumnKind::number ? Qt::AlignRight : Qt::AlignLeft));
}

/// Integers may be ids or years, so they keep every digit and get no separators.
QString displayText(const Column& column, int row, bool isMeasured) {
  const double value = column.values.view().value(row);
  if (std::isnan(value)) return {};
  const int digits = isMeasured ? 6 : 12;
  if (isFloat(column.values.type()))
    return toQt(formatNumber(value, column.values.type() == ScalarType::float32 ? 7 : digits));
  const bool isCount = isMeasured && column.kind == ColumnKind::number;
  return toQt(isCount ? formatCount(column.values.view().stored<Index>(row)) : formatCell(column, row));
}

}  // namespace

void PageModel::setPage(Page page) {
  const bool sameShape =
      page.rows.rows() == page_.rows.rows() &&
      std::ranges::equal(page.rows.columns, page_.rows.columns, {}, &Column::name, &Column::name);
  if (!sameShape || page.rows.rows() == 0) {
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
  return parent.isValid() ? 0 : static_cast<int>(page_.rows.rows());
}

int PageModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(page_.rows.columns.size());
}

QVariant PageModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) return {};
  const Column& column = page_.rows.columns[index.column()];
  switch (role) {
    case Qt::DisplayRole: return displayText(column, index.row(), page_.isMeasured);
    case Qt::ToolTipRole: return plainToolTip(toQt(formatCell(column, index.row())));
    case Qt::TextAlignmentRole: return alignmentOf(column);
    case Qt::BackgroundRole:
      return page_.selected.empty() || page_.selected[index.row()] == 0 ? QVariant() : theme().tint;
    case Qt::DecorationRole:
      if (!column.holdsClusters || !column.values.view().isValid(index.row())) return {};
      return clusterColor(column.values.view().stored<int>(index.row()));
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
  const Column& column = page_.rows.columns[section];
  switch (role) {
    case Qt::DisplayRole:
      if (section != page_.sortColumn) return toQt(column.name);
      return toQt(column.name) + (page_.descending ? " ▾" : " ▴");
    case Qt::ToolTipRole: return tr("%1. Click to sort.").arg(toQt(column.typeName()));
    case Qt::TextAlignmentRole: return alignmentOf(column);
    default: return {};
  }
}

}  // namespace warplens::widgets
