#pragma once

#include <QMenu>
#include <QToolButton>

#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::widgets {

/// `purpose` is its tool tip and its accessible name.
inline QToolButton* iconButton(std::string_view iconName, const QString& purpose) {
  auto* button = new QToolButton;
  button->setIcon(icon(iconName));
  button->setToolTip(purpose);
  button->setAccessibleName(purpose);
  return button;
}

/// Opens a menu of its own, which starts empty.
inline QToolButton* menuButton(const QString& text) {
  auto* button = withRole(new QToolButton, "menu");
  button->setText(text);
  button->setMenu(new QMenu(button));
  button->setPopupMode(QToolButton::InstantPopup);
  return button;
}

}  // namespace warplens::widgets
