#pragma once

#include <QAbstractItemView>
#include <QComboBox>
#include <QStylePainter>
#include <algorithm>

#include "app/model/column_info.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::widgets {

inline QStringList columnNames(const model::TableInfo& table) {
  QStringList names;
  for (const model::ColumnInfo& column : table.columns) names << toQt(column.name);
  return names;
}

/// Ends a name that is too long with an ellipsis, where QComboBox cuts through a letter.
class ElidingComboBox : public QComboBox {
 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QStyleOptionComboBox option;
    initStyleOption(&option);
    const QRect room =
        style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this);
    option.currentText = fontMetrics().elidedText(option.currentText, Qt::ElideRight, room.width());
    QStylePainter painter(this);
    painter.drawComplexControl(QStyle::CC_ComboBox, option);
    painter.drawControl(QStyle::CE_ComboBoxLabel, option);
  }
};

/// A combo box that long names do not widen.
inline QComboBox* compactComboBox(const QString& accessibleName) {
  auto* box = new ElidingComboBox;
  box->setAccessibleName(accessibleName);
  box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  box->setMinimumContentsLength(1);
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
