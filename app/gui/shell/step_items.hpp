#pragma once

#include "app/gui/session/workspace.hpp"

class QMenu;
class QTreeWidgetItem;

namespace warplens::gui {

/// It keeps an item for each step of some data, in the order in which they run, before the item's last child.
class StepItems : public QObject {
  Q_OBJECT

 public:
  /// The item must outlive it.
  StepItems(Workspace& workspace, NodeId data, QTreeWidgetItem* parent);

  /// It is null for a chart.
  [[nodiscard]] QTreeWidgetItem* itemOf(NodeId step) const {
    return items_.contains(step) ? items_.at(step) : nullptr;
  }
  [[nodiscard]] std::optional<NodeId> stepOf(const QTreeWidgetItem* item) const;

 private:
  void add(NodeId step);
  void arrangeSoon();
  void arrange();
  void describe(NodeId step);
  void takeTick(const QTreeWidgetItem* item);

  Workspace* workspace_;
  NodeId data_;
  QTreeWidgetItem* parent_;
  std::map<NodeId, QTreeWidgetItem*> items_;
  bool isArranging_ = false;
};

/// Adds what a right click on a step offers.
void addStepActions(QMenu& menu, Workspace& workspace, NodeId step);

}  // namespace warplens::gui
