#pragma once

#include <QTreeWidget>
#include <map>

#include "app/gui/session/workspace.hpp"
#include "app/gui/shell/column_items.hpp"
#include "app/gui/shell/step_items.hpp"

namespace warplens::gui {

/// It shows the current data: its steps in the order in which they run, and then its columns.
class DataList : public QTreeWidget {
  Q_OBJECT

 public:
  explicit DataList(Workspace& workspace, QWidget* parent = nullptr);

  [[nodiscard]] QSize sizeHint() const override;

 signals:
  void batchRequested();

 protected:
  void contextMenuEvent(QContextMenuEvent* event) override;

 private:
  struct Source {
    QTreeWidgetItem* item = nullptr;
    std::unique_ptr<StepItems> steps;
    /// It is null for a volume.
    std::unique_ptr<ColumnItems> columns;
  };

  void addSource(NodeId id);
  void removeSource(NodeId id);
  void showSource(NodeId id);
  void choose(const QTreeWidgetItem* item);
  /// Gives null unless the item is a column of the table that is shown.
  [[nodiscard]] const model::ColumnInfo* columnOf(const QTreeWidgetItem* item) const;
  void plotColumn(const QTreeWidgetItem* item);

  Workspace* workspace_;
  std::map<NodeId, Source> sources_;
  NodeId shown_{};
  bool choosing_ = false;
};

/// Asks for another name for some data, and gives it that.
void askToRenameData(QWidget* parent, Workspace& workspace, NodeId data);

}  // namespace warplens::gui
