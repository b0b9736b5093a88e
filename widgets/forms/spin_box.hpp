#pragma once

#include <QLineEdit>
#include <QSpinBox>

namespace warplens::widgets {

/// Puts a spin box's text in line with that of a combo box, which the style sheet cannot do.
inline void indentText(QAbstractSpinBox& box) {
  box.findChild<QLineEdit*>()->setTextMargins(4, 0, 0, 0);
}

template <class Box = QSpinBox>
Box* spinBox(const QString& name, int least, int most) {
  auto* box = new Box;
  box->setAccessibleName(name);
  box->setRange(least, most);
  indentText(*box);
  return box;
}

}  // namespace warplens::widgets
