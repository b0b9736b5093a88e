#pragma once

#include <QAbstractItemView>
#include <QComboBox>
#include <algorithm>

#include "compute/core/table.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::widgets {

inline QStringList columnNames(const Table& table) {
  QStringList names;
  for (const Column& column : table.columns) names << toQt(column.name);
  return names;
}

/// A combo box that long names do not widen.
inline QComboBox* compactComboBox(const QString& accessibleName) {
  auto* box = new QComboBox;
  box->setAccessibleName(accessibleName);
  box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  box->setMinimumContentsLength(4);
  box->setMaxVisibleItems(20);
  return box;
}

/// Makes the list as wide as the items need. If they are the same as before, an open list is not disturbed.
inline void setItems(QComboBox& box, const QStringList& items) {
  if (box.property("items") == items) return;
  box.setProperty("items", items);
  box.clear();
  box.addItems(items);
  box.view()->setMinimumWidth(std::min(box.view()->sizeHintForColumn(0) + 30, 480));
}

}  // namespace warplens::widgets
