#pragma once

#include "app/gui/jobs/channel.hpp"
#include "app/gui/session/session.hpp"

namespace warplens::gui {

/// It links the views of one table: it has the columns, with those that steps add, and the selection.
class LiveTable : public QObject {
  Q_OBJECT

 public:
  LiveTable(Session& session, Jobs& jobs, NodeId id);

  [[nodiscard]] NodeId id() const { return id_; }
  /// A column that is being computed again stays listed meanwhile, so that its views do not jump to another.
  [[nodiscard]] const model::TableInfo& info() const { return info_; }
  [[nodiscard]] std::optional<NodeId> makerOf(const std::string& column) const;
  [[nodiscard]] std::vector<std::string> columnsMadeBy(NodeId step) const;

  /// Takes a typed condition once it has proved sound; until then the selection stays as it is. Empty selects
  /// nothing.
  void select(const std::string& condition);
  /// Takes a condition that the mouse has made at once, so that the views can ask in the same round trip.
  void selectNow(const std::string& condition);

  /// It is the condition as it was last asked for, which is not taken if it has a failure.
  [[nodiscard]] const std::string& condition() const { return condition_; }
  [[nodiscard]] const std::optional<Failure>& failure() const { return failure_; }
  /// It is the condition of the selection, which queries carry.
  [[nodiscard]] const std::string& applied() const { return applied_; }
  /// It has no value without a selection, or until that has first been counted.
  [[nodiscard]] std::optional<Index> selectedRows() const { return selectedRows_; }
  /// Tells whether some rows are selected, but not all.
  [[nodiscard]] bool isPartlySelected() const {
    return selectedRows_.value_or(0) != 0 && selectedRows_ != info_.rows;
  }

 signals:
  /// Emitted before columnsChanged, so that those who know a column by name never miss it.
  void columnsRenamed(const warplens::expression::Renaming& renaming);
  void columnsChanged();
  /// Emitted when the condition or its failure changes.
  void conditionChanged();
  /// Emitted when other rows may be selected, before they have been counted.
  void selectionChanged();
  void countChanged();

 private:
  void followDocument(const model::Document& before, bool isRestored);
  [[nodiscard]] model::TableInfo currentColumns() const;
  void followColumns();
  void followVersions();
  /// Has the count and every view ask the engine again.
  void askAgain();
  [[nodiscard]] std::vector<model::Key> keysOfSelection() const;
  void commit(const std::string& condition, bool isEdit);
  void count();
  void takeCountFailure(const Failure& failure);

  Session* session_;
  NodeId id_;
  model::TableInfo info_;
  std::string condition_;
  std::optional<Failure> failure_;
  std::string applied_;
  /// It is the last condition that was counted, to go back to.
  std::string sound_;
  std::optional<Index> selectedRows_;
  bool isCommitting_ = false;
  /// Some node's state has changed in this update.
  bool hasNews_ = false;
  /// The selection names a column that a step has yet to make.
  bool awaitsColumns_ = false;
  /// It is the first column's key when a step that makes a version came or went, until all are computed.
  std::optional<model::Key> keyAtNewVersions_;
  Channel checking_;
  Channel counting_;
};

}  // namespace warplens::gui
