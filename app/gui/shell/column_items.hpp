#pragma once

#include <QList>
#include <map>

#include "app/gui/work/live_table.hpp"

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
  struct Facts {
    Index missing = 0;
    QList<double> bars;
  };
  using FactsByArray = std::map<std::uint64_t, Facts>;

  void refresh();
  void showFacts();

  const LiveTable* table_;
  QTreeWidgetItem* parent_;
  FactsByArray facts_;
  Channel channel_;
};

}  // namespace warplens::gui
