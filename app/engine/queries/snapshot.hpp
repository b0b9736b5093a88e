#pragma once

#include "app/engine/graph/scheduler.hpp"
#include "app/engine/runtime/memo.hpp"
#include "compute/core/selection.hpp"

namespace warplens::engine {

/// A query throws this if what it is about has not been computed yet.
class NotComputed : public std::exception {};

/// A snapshot has the results that the window shows at one moment, stale ones too. Any thread may read it.
class Snapshot {
 public:
  using Memos = std::map<model::NodeId, std::shared_ptr<Memo>>;

  /// Gives each node of the scheduler a memo in `memos`, and drops those of others.
  Snapshot(const Scheduler& scheduler, Memos& memos);

  [[nodiscard]] const model::Document& document() const { return document_; }
  /// It has one for each version of a table.
  [[nodiscard]] const std::map<model::NodeId, JoinedTable>& tables() const { return tables_; }

  /// These throw NotComputed. The table of some data is the last of its versions that has been computed.
  [[nodiscard]] const Computed& result(model::NodeId id) const;
  [[nodiscard]] const JoinedTable& table(model::NodeId data) const;
  [[nodiscard]] const Volume& volume(model::NodeId id) const;
  [[nodiscard]] Memo& memo(model::NodeId id) const;

 private:
  model::Document document_;
  std::map<model::NodeId, ComputedPtr> results_;
  std::map<model::NodeId, JoinedTable> tables_;
  Memos memos_;
};

/// It is a column of a joined table, with what the window knows of it.
struct NamedColumn {
  const Column& column;
  const model::ColumnInfo& info;
};

/// Throws NotComputed if there is none, since a step may be about to make it.
NamedColumn columnOf(const JoinedTable& table, const std::string& name);

struct KeyedSelection {
  Key key = 0;
  Selection selection;
};

/// The flags are found once for all the views that ask. Throws Error for a faulty condition.
KeyedSelection selectionOf(const Executor& executor, const Snapshot& snapshot, model::NodeId data,
                           const std::string& condition);

/// Gives nothing for a condition that is empty or faulty, which only the count of the selection tells of.
std::optional<KeyedSelection> shownSelection(const Executor& executor, const Snapshot& snapshot,
                                             model::NodeId data, const std::string& condition);

inline RowFilter filterOf(const std::optional<KeyedSelection>& selected) {
  return {selected ? selected->selection.flags.data() : nullptr};
}

/// Gives the selection for the chart of a step, unless that is of other rows than the table now has.
std::optional<KeyedSelection> selectionForChart(const Executor& executor, const Snapshot& snapshot,
                                                model::NodeId step, const std::string& condition);

}  // namespace warplens::engine
