#pragma once

#include "app/gui/jobs/jobs.hpp"
#include "app/model/column_names.hpp"
#include "app/model/history.hpp"
#include "app/model/joined_names.hpp"

namespace warplens::gui {

using model::Json;
using model::NodeId;
using model::NodeState;
using model::Status;

/// The session has the document and its history, and turns what the engine says of the nodes into signals.
class Session : public QObject {
  Q_OBJECT

 public:
  using Change = std::function<void(model::Document&)>;

  explicit Session(Jobs& jobs);

  [[nodiscard]] const model::Document& document() const { return document_; }
  [[nodiscard]] const model::History& history() const { return history_; }
  /// A node counts as computing from its edit until the engine has heard of that.
  [[nodiscard]] const NodeState& state(NodeId id) const;
  [[nodiscard]] bool awaitsEngine(NodeId id) const { return editedAt_.contains(id); }
  /// These give null unless the data has turned out to be a table. The first gives it as its steps leave it.
  [[nodiscard]] const model::TableInfo* table(NodeId id) const;
  [[nodiscard]] const model::TableInfo* tableReadBy(NodeId step) const;
  /// Gives that version of a table, or the last before it that has been computed.
  [[nodiscard]] NodeId shownVersion(NodeId version) const { return shownVersionIn(document_, version); }
  /// It is good only while both documents are, and until the engine next answers.
  [[nodiscard]] model::DocumentChange changeBetween(const model::Document& before,
                                                    const model::Document& after) const;

  /// Makes a change that the user can undo. `isWork` unless it only opens or closes data.
  void edit(const QString& title, const Change& change, bool isWork = true);
  /// Makes a change that follows from the last edit, and is undone with it.
  void adjust(const Change& change);
  /// Makes a change that was bound to come, in all of the history too, so that undo never stops before it.
  void amend(const Change& change);
  /// Changes some values of a step or of its feeders.
  void setParameters(NodeId step, const Json& changes);
  void limitToSelection(NodeId step, bool limited);
  /// The next edit is an entry of its own.
  void endGesture() { history_.endGesture(); }
  void undo();
  void redo();
  /// Starts anew from that document, with no history.
  void reset(const model::Document& document);
  void rerun(NodeId id);

 signals:
  /// Emitted before an edit.
  void editing(bool isWork);
  /// Emitted while the document is still as it was, so that views can let go of what `next` lacks.
  void aboutToChange(const warplens::model::Document& next);
  /// `isRestored` after undo, redo and a reset.
  void documentChanged(const warplens::model::Document& before, bool isRestored);
  /// These two tell of a part of an update, and the third follows when all of it has been taken in.
  void tableChanged(warplens::model::NodeId data);
  void stateChanged(warplens::model::NodeId id, bool hasNewResult);
  void updated();

 private:
  struct Known {
    NodeState state;
    /// It is what the engine last said, which `state` has only if the engine is up to date.
    Status reported = Status::computing;
    std::optional<model::TableInfo> table;
  };

  enum class Cause : std::uint8_t { edit, restore, settling };

  [[nodiscard]] NodeId shownVersionIn(const model::Document& document, NodeId version) const;
  [[nodiscard]] const model::TableInfo* tableOfVersion(NodeId version) const;
  void apply(model::Document next, Cause cause);
  void markEdited(NodeId id);
  [[nodiscard]] std::optional<DataKind> kindReadBy(NodeId id) const;
  void take(const model::Update& update);
  void settle(const std::map<NodeId, bool>& changed);

  Jobs* jobs_;
  model::Document document_;
  model::History history_;
  std::map<NodeId, Known> known_;
  /// These have the revisions that the engine has yet to answer.
  std::map<NodeId, std::uint64_t> editedAt_;
  std::map<NodeId, std::uint64_t> removedAt_;
  std::uint64_t resetAt_ = 0;
};

/// For a view of a result, says why that is not on track. Otherwise it is empty.
QString warningOf(const NodeState& state);
/// Does the same for a table, which is out of date while any step that changes it has failed.
QString warningOfTable(const Session& session, NodeId data);

/// Gives the names of a table's own columns.
model::NameSet ownColumnsOf(const model::TableInfo* table);

}  // namespace warplens::gui
