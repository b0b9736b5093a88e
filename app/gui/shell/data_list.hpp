#pragma once

#include <QTreeWidget>
#include <map>

#include "app/gui/session/workspace.hpp"
#include "app/gui/shell/column_items.hpp"

namespace warplens::gui {

/// The open data, each with its steps and its columns.
class DataList : public QTreeWidget {
  Q_OBJECT

 public:
  explicit DataList(Workspace& workspace, QWidget* parent = nullptr);

  [[nodiscard]] QSize sizeHint() const override;

 private:
  void addSource(NodeId id);
  void removeSource(NodeId id);
  void addStep(NodeId id);
  void nameStep(NodeId id);
  void markStep(NodeId id);
  void choose(const QTreeWidgetItem* item);
  void plotColumn(const QTreeWidgetItem* item);

  Workspace* workspace_;
  std::map<NodeId, QTreeWidgetItem*> sources_;
  std::map<NodeId, std::unique_ptr<ColumnItems>> columns_;
  std::map<NodeId, QTreeWidgetItem*> steps_;
  bool choosing_ = false;
};

}  // namespace warplens::gui
