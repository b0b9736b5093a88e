#pragma once

#include <set>

#include "app/project/document.hpp"
#include "compute/core/table.hpp"

namespace warplens::project {

/// A source's table with the columns that its steps have added, in the order of the steps.
class WorkingTable {
 public:
  explicit WorkingTable(Table source) : whole_(std::move(source)) {}

  [[nodiscard]] const Table& whole() const { return whole_; }
  /// Replaces what the step added before. A column is called as `renamed` says, and a name in use gets a
  /// suffix. Gives the names that now differ from the columns' own.
  ColumnNames setAdded(StepId step, const std::vector<Column>& columns, const ColumnNames& renamed = {});
  [[nodiscard]] bool hasAll(const std::set<std::string>& columns) const;

  /// Nothing for a column of the source.
  [[nodiscard]] std::optional<StepId> makerOf(const std::string& column) const;
  /// By their names here.
  [[nodiscard]] std::vector<std::string> columnsMadeBy(StepId step) const;
  [[nodiscard]] Index addedCount() const { return std::ssize(makers_); }
  [[nodiscard]] Table without(const std::set<StepId>& steps) const;

  /// What a step may read: all but its own columns and those made from them, so that no step feeds itself.
  [[nodiscard]] Table inputOf(const Document& document, StepId step) const;
  /// Throws Error if the step names a column that is kept from it.
  void refuseCircle(const Document& document, StepId step) const;

 private:
  Table whole_;

  std::map<std::string, StepId> makers_;
};

}  // namespace warplens::project
