#pragma once

#include <QLabel>

#include "app/gui/session/session.hpp"

namespace warplens::gui {

/// It says so for as long as a table has only the first columns of its file.
class ColumnsToCome : public QLabel {
  Q_OBJECT

 public:
  ColumnsToCome(const Session& session, NodeId table, QWidget* parent);

 private:
  void follow(const NodeState& state);
};

}  // namespace warplens::gui
