#pragma once

#include <QTreeWidget>
#include <map>
#include <set>

#include "app/model/column_info.hpp"
#include "app/model/field.hpp"

namespace warplens::gui {

/// A table's columns, each with a tick and a type. It stands for the options "read-columns" and "types".
class ColumnPicker : public QTreeWidget {
  Q_OBJECT

 public:
  explicit ColumnPicker(const model::Json& options);

  /// What was chosen for a name stays chosen while a column has it.
  void setColumns(const std::vector<model::ColumnInfo>& columns);

  /// Leaves `options` as they are until there is a table.
  void updateOptions(model::Json& options) const;
  [[nodiscard]] bool isTicked(const std::string& name) const { return !dropped_.contains(name); }
  void tickAll(bool ticked);

 signals:
  void ticksEdited();
  void typeEdited();

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void askForType(QTreeWidgetItem* item);

  std::vector<std::string> names_;
  /// Until the first table comes.
  model::Json firstChoice_;
  std::set<std::string> dropped_;
  std::map<std::string, std::string> types_;
};

}  // namespace warplens::gui
