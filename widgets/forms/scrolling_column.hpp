#pragma once

#include <QBoxLayout>
#include <QScrollArea>

namespace warplens::widgets {

/// The parts from the top down, as wide as the area, which scrolls only up and down.
inline QScrollArea* scrollingColumn(std::initializer_list<QWidget*> parts, QWidget* parent = nullptr) {
  auto* area = new QScrollArea(parent);
  auto* content = new QWidget(area->viewport());
  auto* layout = new QVBoxLayout(content);
  layout->setContentsMargins(2, 0, 2, 0);
  layout->setSpacing(8);
  for (QWidget* part : parts) layout->addWidget(part);
  layout->addStretch();

  area->setWidget(content);
  area->setWidgetResizable(true);
  area->setFocusPolicy(Qt::NoFocus);
  area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  area->setMinimumWidth(content->minimumSizeHint().width() + 14);
  return area;
}

}  // namespace warplens::widgets
