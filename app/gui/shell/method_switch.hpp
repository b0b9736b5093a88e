#pragma once

#include <QWidget>

#include "app/gui/session/workspace.hpp"

namespace warplens::gui {

/// It offers a step's analysis beside its alternatives. Choosing another shows that on the same columns.
class MethodSwitch : public QWidget {
  Q_OBJECT

 public:
  MethodSwitch(Workspace& workspace, NodeId step, QWidget* parent = nullptr);
};

}  // namespace warplens::gui
