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

/// A combo box that long names do not widen; its list is as wide as they need.
inline QComboBox* compactComboBox(const QString& accessibleName, const QStringList& items) {
  auto* box = new QComboBox;
  box->setAccessibleName(accessibleName);
  box->addItems(items);
  box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  box->setMinimumContentsLength(5);
  box->setMaxVisibleItems(20);
  box->view()->setMinimumWidth(std::min(box->view()->sizeHintForColumn(0) + 30, 480));
  return box;
}

}  // namespace warplens::widgets
