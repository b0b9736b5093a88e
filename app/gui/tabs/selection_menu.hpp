// What can be done with a table's selection, from its menu or by a right click in a view.

#pragma once

#include "app/gui/session/outputs.hpp"

class QMenu;

namespace warplens::gui {

struct SelectionActions {
  Workspace* workspace;
  NodeId table;
  std::function<void()> compare;
  std::function<void(const Output&)> exportRows;

  /// Those that need selected rows are greyed if there are none.
  void addTo(QMenu& menu) const;
  /// Adds those for the rows under the pointer, if there are any, and then those for the selection.
  void addForRightClick(QMenu& menu, const std::string& condition) const;
};

}  // namespace warplens::gui
