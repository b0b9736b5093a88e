#include "app/gui/session/session.hpp"

#include <QGuiApplication>

#include "app/model/edits.hpp"
#include "app/model/wire/vetting.hpp"
#include "app/model/wiring.hpp"

namespace warplens::gui {
namespace {

bool hasSameRecipe(const model::Node& a, const model::Node& b) {
  const auto recipeOf = [](const model::Node& node) {
    return std::tie(node.parameters, node.inputs, node.where, node.followsSelection, node.columnNames,
                    node.path, node.isHidden, node.isInPlace, node.isOff);
  };
  return &a == &b || recipeOf(a) == recipeOf(b);
}

QString changeTitle(const model::Node& step) {
  return Session::tr("Change %1").arg(QString::fromStdString(step.descriptor().title));
}

}  // namespace

Session::Session(Jobs& jobs) : jobs_(&jobs) {
  connect(&jobs.engine(), &EngineLink::updated, this, &Session::take);
  connect(&jobs.engine(), &EngineLink::progressed, this, [this](const model::Progress& progress) {
    const auto* id = std::get_if<NodeId>(&progress.of);
    if (id == nullptr) return;
    const model::Node* node = document_.has(*id) ? &document_.at(*id) : nullptr;
    const std::string title =
        node != nullptr ? node->descriptor().title + (node->isData() ? ' ' + node->name : "") : "";
    jobs_->track(*id, QString::fromStdString(title), progress);
  });
  connect(&jobs, &Jobs::paused, this, [this] { jobs_->engine().setDragged({}); });
}

const NodeState& Session::state(NodeId id) const {
  static const NodeState unknown;
  static const NodeState off{Status::incomplete};
  if (document_.has(id) && document_.at(id).isOff) return off;
  return known_.contains(id) ? known_.at(id).state : unknown;
}

const model::TableInfo* Session::table(NodeId id) const {
  return document_.has(id) ? tableOfVersion(shownVersion(document_.currentVersionOf(id))) : nullptr;
}

const model::TableInfo* Session::tableReadBy(NodeId step) const {
  return tableOfVersion(shownVersion(document_.at(step).data().node));
}

NodeId Session::shownVersionIn(const model::Document& document, NodeId version) const {
  while (!document.at(version).isData() && (document.at(version).isOff || tableOfVersion(version) == nullptr))
    version = document.at(version).data().node;
  return version;
}

const model::TableInfo* Session::tableOfVersion(NodeId version) const {
  if (!known_.contains(version)) return nullptr;
  const std::optional<model::TableInfo>& table = known_.at(version).table;
  return table ? &*table : nullptr;
}

model::DocumentChange Session::changeBetween(const model::Document& before,
                                             const model::Document& after) const {
  const auto columnsOf = [this, &before](NodeId version) {
    model::NameSet names;
    if (const model::TableInfo* table = tableOfVersion(shownVersionIn(before, version))) {
      for (const model::ColumnInfo& column : table->columns) names.insert(column.name);
    }
    return names;
  };
  return {&before, &after, columnsOf};
}

void Session::edit(const QString& title, const Change& change, bool isWork) {
  model::Document next = document_;
  change(next);
  if (next == document_) return;
  forgetShiftedValues(document_, next);
  history_.record(document_, title.toStdString());
  emit editing(isWork);
  apply(withJoinedNamesFollowed(changeBetween(document_, next)), Cause::edit);
}

void Session::adjust(const Change& change) {
  model::Document next = document_;
  change(next);
  if (next != document_) apply(std::move(next), Cause::edit);
}

void Session::amend(const Change& change) {
  history_.amend(change);
  adjust(change);
}

void Session::setParameters(NodeId step, const Json& changes) {
  if (QGuiApplication::mouseButtons() != Qt::NoButton) {
    jobs_->engine().setDragged(step);
    jobs_->awaitPause();
  }
  const model::NameSet own = ownColumnsOf(tableReadBy(step));
  edit(changeTitle(document_.at(step)),
       [&](model::Document& document) { model::setParameters(document, step, changes, own); });
}

void Session::limitToSelection(NodeId step, bool limited) {
  edit(changeTitle(document_.at(step)), [&](model::Document& document) {
    document.change(step, [&](model::Node& node) { node.followsSelection = limited; });
  });
}

void Session::undo() {
  if (std::optional<model::Document> target = history_.undo(document_))
    apply(std::move(*target), Cause::restore);
}

void Session::redo() {
  if (std::optional<model::Document> target = history_.redo(document_))
    apply(std::move(*target), Cause::restore);
}

void Session::reset(const model::Document& document) {
  apply({}, Cause::restore);
  document_ = {};
  history_ = {};
  known_.clear();
  editedAt_.clear();
  removedAt_.clear();
  jobs_->engine().setDocument({}, true);
  resetAt_ = jobs_->engine().revision();
  apply(document, Cause::restore);
}

void Session::rerun(NodeId id) {
  jobs_->engine().rerun(id);
  markEdited(id);
  emit stateChanged(id, false);
}

void Session::markEdited(NodeId id) {
  editedAt_[id] = jobs_->engine().revision();
  known_[id].state.status = Status::computing;
}

void Session::apply(model::Document next, Cause cause) {
  emit aboutToChange(next);
  const model::Document before = std::exchange(document_, std::move(next));
  document_.reserveIdsOf(before);
  jobs_->engine().setDocument(document_);

  std::vector<NodeId> edited;
  for (const model::Node& node : before.nodes()) {
    if (!document_.has(node.id)) removedAt_[node.id] = jobs_->engine().revision();
  }
  for (const model::Node& node : document_.nodes()) {
    if (cause == Cause::settling || (before.has(node.id) && hasSameRecipe(node, before.at(node.id))))
      continue;
    removedAt_.erase(node.id);
    markEdited(node.id);
    if (before.has(node.id)) edited.push_back(node.id);
  }
  emit documentChanged(before, cause == Cause::restore);
  // A result may have come while its step was off.
  for (const NodeId id : edited) emit stateChanged(id, before.at(id).isOff && state(id).result != nullptr);
}

std::optional<DataKind> Session::kindReadBy(NodeId id) const {
  const std::shared_ptr<const model::ResultInfo>& data = state(document_.dataOf(id)).result;
  if (!data) return std::nullopt;
  return data->volume ? DataKind::volume : DataKind::table;
}

void Session::take(const model::Update& update) {
  if (update.revision < resetAt_) return;
  const auto isAnswered = [&](const auto& entry) { return entry.second <= update.revision; };
  // It tells of each node that has changed whether it has a new result.
  std::map<NodeId, bool> changed;
  for (const auto& entry : editedAt_) {
    if (isAnswered(entry)) changed[entry.first] = false;
  }
  std::erase_if(editedAt_, isAnswered);

  for (const auto& [id, sent] : update.nodes) {
    const NodeState state =
        document_.has(id) ? vetted(sent, document_.at(id).descriptor(), kindReadBy(id)) : sent;
    Known& known = known_[id];
    const bool isTaken = state.result && !(state.result->isPreview && awaitsEngine(id));
    known.reported = state.status;
    known.state = {Status::computing, isTaken ? state.result : known.state.result, state.failure,
                   state.milliseconds, state.inputKey};
    changed[id] = isTaken;
  }
  for (const NodeId id : changed | std::views::keys)
    known_[id].state.status = awaitsEngine(id) ? Status::computing : known_[id].reported;
  for (const auto& [id, table] : update.tables) known_[id].table = table;
  // What is known of a removed node is kept this long, since the engine may never hear of it if it is undone
  // at once.
  for (const auto& entry : removedAt_) {
    if (isAnswered(entry)) known_.erase(entry.first);
  }
  std::erase_if(removedAt_, isAnswered);

  settle(changed);
  for (const model::TableUpdate& one : update.tables) {
    if (document_.has(one.id)) emit tableChanged(document_.dataOf(one.id));
  }
  for (const auto& [id, hasNewResult] : changed)
    emit stateChanged(id, hasNewResult && state(id).result != nullptr);
  emit updated();
}

void Session::settle(const std::map<NodeId, bool>& changed) {
  std::optional<model::Document> next;
  for (const NodeId id : changed | std::views::keys) {
    const NodeState& now = state(id);
    if (!document_.has(id) || now.status != Status::ready || !now.result || now.result->settled.empty())
      continue;
    if (!next) next = document_;
    next->change(id, [&](model::Node& node) { node.parameters.update(now.result->settled); });
  }
  if (next && *next != document_) apply(std::move(*next), Cause::settling);
}

QString warningOf(const NodeState& state) {
  if (state.isOnTrack() || !state.result) return {};
  return state.status == Status::cancelled ? Session::tr("Cancelled: this is not the finished result.")
                                           : Session::tr("Not updated: this is an earlier result.");
}

QString warningOfTable(const Session& session, NodeId data) {
  const model::Document& document = session.document();
  for (const NodeId version : document.versionsOf(data)) {
    if (version == data && !warningOf(session.state(data)).isEmpty()) return warningOf(session.state(data));
    if (version != data && !document.at(version).isOff && !session.state(version).isOnTrack()) {
      return Session::tr("Not updated: %1 did not finish.")
          .arg(QString::fromStdString(document.at(version).descriptor().title));
    }
  }
  return {};
}

model::NameSet ownColumnsOf(const model::TableInfo* table) {
  model::NameSet names;
  if (table == nullptr) return names;
  for (const model::ColumnInfo& column : table->columns) {
    if (!column.maker) names.insert(column.name);
  }
  return names;
}

}  // namespace warplens::gui
