#pragma once

#include <QHeaderView>
#include <QTableView>

namespace warplens::widgets {

/// What every table in a view has in common.
inline void applyTableLook(QTableView& table) {
  table.setSelectionBehavior(QAbstractItemView::SelectRows);
  table.setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
  table.setTabKeyNavigation(false);
  table.setWordWrap(false);
  table.setIconSize({10, 10});
  table.setMinimumHeight(4 * table.fontMetrics().height());
  table.horizontalHeader()->setHighlightSections(false);
  table.horizontalHeader()->setTextElideMode(Qt::ElideMiddle);
  table.verticalHeader()->setHighlightSections(false);
  table.verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
  table.verticalHeader()->setMinimumSectionSize(1);
  table.verticalHeader()->setDefaultSectionSize(table.fontMetrics().height() + 7);
}

}  // namespace warplens::widgets
