#pragma once

#include <QTreeWidget>
#include <map>
#include <set>

#include "app/project/field.hpp"
#include "compute/core/table.hpp"

namespace warplens::gui {

/// A table's columns, each with a tick and a type. It stands for the options "read-columns" and "types".
class ColumnPicker : public QTreeWidget {
  Q_OBJECT

 public:
  explicit ColumnPicker(const project::Json& options);

  /// What was chosen for a name stays chosen while a column has it.
  void setTable(const Table& table);

  /// Leaves `options` as they are until there is a table.
  void updateOptions(project::Json& options) const;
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
  project::Json firstChoice_;
  std::set<std::string> dropped_;
  std::map<std::string, std::string> types_;
};

}  // namespace warplens::gui
