#pragma once

#include <QList>
#include <map>

#include "app/gui/session/live_table.hpp"

class QTreeWidgetItem;

namespace warplens::gui {

/// Keeps an item's children in step with a table's columns: each with its type, its missing count and a small
/// histogram, for a ColumnDelegate to draw.
class ColumnItems : public QObject {
  Q_OBJECT

 public:
  /// The table and the item must outlive it.
  ColumnItems(Jobs& jobs, const LiveTable& table, QTreeWidgetItem* parent);

 private:
  void refresh();
  void showFacts();

  const LiveTable* table_;
  QTreeWidgetItem* parent_;
  std::map<model::Key, model::ColumnFacts> facts_;
  Channel channel_;
};

}  // namespace warplens::gui
