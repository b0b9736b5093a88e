#pragma once

#include "app/gui/jobs/channel.hpp"
#include "app/project/working_table.hpp"
#include "base/expression/syntax.hpp"
#include "compute/core/selection.hpp"

namespace warplens::gui {

/// What links the views of one table: its columns, with those that steps add, and its selection.
class LiveTable : public QObject {
  Q_OBJECT

 public:
  LiveTable(Jobs& jobs, Table source);

  [[nodiscard]] const project::WorkingTable& working() const { return working_; }
  [[nodiscard]] const Table& whole() const { return working_.whole(); }
  /// See WorkingTable.
  project::ColumnNames setAdded(project::StepId step, const std::vector<Column>& columns,
                                const project::ColumnNames& renamed = {});

  /// Comes before `replaceRows`, so that no view has the flags of the old rows with the columns of the new.
  void dropFlags();
  /// Takes other rows with the same columns. The added columns go, until their steps give them again.
  void replaceRows(Table source);

  /// Empty for no selection. If the condition has a fault, the selection stays as it is.
  void select(const std::string& condition);
  /// Takes a document's condition, whose columns may be still to come. It is evaluated at `release`.
  void hold(std::string condition);
  [[nodiscard]] bool isHeld() const { return held_; }
  void release();
  /// The condition that the selection has, or is about to have.
  [[nodiscard]] const std::string& intended() const { return failure_ ? applied_ : condition_; }

  /// As it was last asked for; or, if that has a fault, why it was not taken.
  [[nodiscard]] const std::string& condition() const { return condition_; }
  [[nodiscard]] const std::optional<Failure>& failure() const { return failure_; }

  [[nodiscard]] const std::optional<Selection>& selection() const { return selection_; }
  /// The condition that gave `selection`.
  [[nodiscard]] const std::string& applied() const { return applied_; }

 signals:
  /// Comes before `select` changes anything.
  void selecting();
  /// Comes before columnsChanged, so that those who know a column by name never miss it.
  void columnsRenamed(const warplens::expression::Renaming& renaming);
  void columnsChanged();
  /// Or its failure has.
  void conditionChanged();
  void selectionChanged();

 private:
  [[nodiscard]] std::vector<std::uint64_t> arraysReadBy(const std::string& condition) const;
  /// Whether the condition has changed.
  bool rename(const expression::Renaming& renaming);
  void evaluate();
  void apply(const std::string& condition, std::optional<Selection> selection);

  project::WorkingTable working_;
  std::string condition_;
  std::optional<Failure> failure_;
  std::string applied_;
  std::vector<std::uint64_t> appliedTo_;
  bool held_ = false;
  std::optional<Selection> selection_;
  Channel channel_;
};

}  // namespace warplens::gui
