#pragma once

#include <QMenu>
#include <functional>

namespace warplens::gui {

/// Shows a menu that `fill` has filled. It belongs to the window, since an entry may close the view.
inline void showContextMenu(const QWidget& view, QPoint global, const std::function<void(QMenu&)>& fill) {
  auto* menu = new QMenu(view.window());
  QObject::connect(&view, &QObject::destroyed, menu, &QWidget::close);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  fill(*menu);
  if (menu->isEmpty()) {
    menu->deleteLater();
  } else {
    menu->popup(global);
  }
}

}  // namespace warplens::gui
