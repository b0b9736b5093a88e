#include "app/gui/session/live_table.hpp"

#include <QScopedValueRollback>

#include "app/model/chain.hpp"
#include "app/model/edits.hpp"
#include "app/model/joined_names.hpp"

namespace warplens::gui {
namespace {

bool isBlank(const std::string& condition) {
  return condition.find_first_not_of(' ') == std::string::npos;
}

bool haveSameColumns(const model::TableInfo& a, const model::TableInfo& b) {
  const auto identityOf = [](const model::ColumnInfo& column) {
    return std::tie(column.name, column.key, column.maker);
  };
  return a.rows == b.rows && std::ranges::equal(a.columns, b.columns, {}, identityOf, identityOf);
}

std::vector<NodeId> versionsInUse(const model::Document& document, NodeId data) {
  std::vector<NodeId> versions = document.versionsOf(data);
  std::erase_if(versions, [&](NodeId version) { return document.at(version).isOff; });
  return versions;
}

}  // namespace

LiveTable::LiveTable(Session& session, Jobs& jobs, NodeId id)
    : session_(&session),
      id_(id),
      condition_(session.document().at(id).selection),
      applied_(condition_),
      sound_(condition_),
      checking_(jobs),
      counting_(jobs) {
  info_ = currentColumns();
  connect(session_, &Session::documentChanged, this, &LiveTable::followDocument);
  connect(session_, &Session::tableChanged, this, [this](NodeId data) {
    if (data == id_) followColumns();
  });
  connect(session_, &Session::stateChanged, this, [this] { hasNews_ = true; });
  connect(session_, &Session::updated, this, [this] {
    followVersions();
    if (!std::exchange(hasNews_, false)) return;
    followColumns();
    if (std::exchange(awaitsColumns_, false)) count();
  });
  // Another back end may have put rows in other clusters.
  connect(&jobs.engine(), &EngineLink::recovered, this, &LiveTable::askAgain);
  connect(&checking_, &Channel::failed, this, [this](const Failure& failure) {
    failure_ = failure;
    emit conditionChanged();
  });
  connect(&checking_, &Channel::cancelled, this, [this] {
    condition_ = applied_;
    emit conditionChanged();
  });
  connect(&counting_, &Channel::failed, this, &LiveTable::takeCountFailure);
  connect(&counting_, &Channel::cancelled, this, &LiveTable::count);
  count();
}

std::optional<NodeId> LiveTable::makerOf(const std::string& column) const {
  const model::ColumnInfo* found = info_.find(column);
  return found != nullptr ? found->maker : std::nullopt;
}

std::vector<std::string> LiveTable::columnsMadeBy(NodeId step) const {
  std::vector<std::string> names;
  for (const model::ColumnInfo& column : info_.columns) {
    if (column.maker == step) names.push_back(column.name);
  }
  if (!names.empty()) return names;
  // A later step may have made them the table's own.
  names = model::finalColumnNames(session_->document(), step);
  std::erase_if(names, [this](const std::string& name) { return info_.find(name) == nullptr; });
  return names;
}

model::TableInfo LiveTable::currentColumns() const {
  const model::Document& document = session_->document();
  model::TableInfo table = *session_->table(id_);
  const NodeId version = session_->shownVersion(document.currentVersionOf(id_));
  const auto belongs = [&](NodeId maker) { return document.shows(maker) && !document.at(maker).isOff; };
  std::set<NodeId> makers;
  for (const model::ColumnInfo& column : table.columns) makers.insert(column.maker.value_or(id_));
  std::ranges::copy_if(info_.columns, std::back_inserter(table.columns),
                       [&](const model::ColumnInfo& column) {
                         return column.maker && !makers.contains(*column.maker) && belongs(*column.maker) &&
                                document.at(*column.maker).data().node == version &&
                                session_->state(*column.maker).status == Status::computing &&
                                table.find(column.name) == nullptr;
                       });
  std::erase_if(table.columns,
                [&](const model::ColumnInfo& column) { return !belongs(column.maker.value_or(id_)); });
  std::ranges::stable_sort(table.columns, {}, &model::ColumnInfo::maker);

  // The engine may not have heard of a new name yet.
  std::map<NodeId, std::size_t> seen;
  for (model::ColumnInfo& column : table.columns) {
    if (!column.maker || !session_->awaitsEngine(*column.maker)) continue;
    const std::vector<std::string>& names = document.at(*column.maker).columnNames;
    if (const std::size_t place = seen[*column.maker]++; place < names.size()) column.name = names[place];
  }
  return table;
}

std::vector<model::Key> LiveTable::keysOfSelection() const {
  std::vector<model::Key> keys{info_.columns.front().key};
  for (const std::string& name : expression::namesIn(applied_)) {
    if (const model::ColumnInfo* column = info_.find(name)) keys.push_back(column->key);
  }
  return keys;
}

void LiveTable::followColumns() {
  model::TableInfo now = currentColumns();
  if (haveSameColumns(now, info_)) return;
  const std::vector<model::Key> before = keysOfSelection();
  info_ = std::move(now);
  emit columnsChanged();
  if (applied_.empty() || keysOfSelection() == before) return;
  askAgain();
}

// The engine answers from the latest version that it has. If that came or went while a view was asking, the
// view may have other rows than these, though no column has changed here.
void LiveTable::followVersions() {
  if (!keyAtNewVersions_) return;
  const auto isComputing = [this](NodeId id) { return session_->state(id).status == Status::computing; };
  if (std::ranges::any_of(versionsInUse(session_->document(), id_), isComputing)) return;
  if (std::exchange(keyAtNewVersions_, std::nullopt) == info_.columns.front().key) askAgain();
}

void LiveTable::askAgain() {
  count();
  emit selectionChanged();
}

void LiveTable::followDocument(const model::Document& before, bool isRestored) {
  const expression::Renaming renaming =
      model::renamingIn(session_->changeBetween(before, session_->document()), id_);
  if (!renaming.empty()) emit columnsRenamed(renaming);
  const bool isReselected = std::exchange(applied_, session_->document().at(id_).selection) != applied_;
  if (!isCommitting_ && (isReselected || (isRestored && condition_ != applied_))) {
    checking_.invalidate();
    condition_ = sound_ = applied_;
    failure_.reset();
    emit conditionChanged();
  }
  if (!isCommitting_) followColumns();
  if (before.has(id_) && versionsInUse(before, id_) != versionsInUse(session_->document(), id_))
    keyAtNewVersions_ = info_.columns.front().key;
  if (!isReselected) return;
  emit selectionChanged();
  count();
}

void LiveTable::select(const std::string& condition) {
  if (isBlank(condition)) {
    selectNow(condition);
    return;
  }
  if (std::exchange(condition_, condition) == condition) return;
  failure_.reset();
  emit conditionChanged();
  checking_.ask(tr("Selecting"), model::CountSelectionQuery{id_, condition},
                [this, condition](Index /*rows*/) { commit(sound_ = condition, true); });
}

void LiveTable::selectNow(const std::string& condition) {
  checking_.invalidate();
  condition_ = condition;
  failure_.reset();
  commit(isBlank(condition) ? "" : condition, true);
  emit conditionChanged();
}

void LiveTable::commit(const std::string& condition, bool isEdit) {
  const QScopedValueRollback committing(isCommitting_, true);
  const auto change = [&](model::Document& document) {
    document.change(id_, [&](model::Node& node) { node.selection = condition; });
  };
  if (isEdit) {
    session_->edit(tr("Selection"), change);
  } else {
    session_->adjust(change);
  }
}

void LiveTable::count() {
  if (applied_.empty()) {
    counting_.invalidate();
    sound_.clear();
    if (std::exchange(selectedRows_, std::nullopt)) emit countChanged();
    return;
  }
  counting_.ask(tr("Selecting"), model::CountSelectionQuery{id_, applied_},
                [this, condition = applied_](Index rows) {
                  sound_ = condition;
                  selectedRows_ = rows;
                  emit countChanged();
                  if (condition == condition_ && std::exchange(failure_, std::nullopt))
                    emit conditionChanged();
                });
}

void LiveTable::takeCountFailure(const Failure& failure) {
  const model::Document lineage = lineageOf(session_->document(), {id_});
  const auto anyIs = [&](auto test) {
    return std::ranges::any_of(lineage.nodes(), [&](const model::Node& node) {
      return lineage.shows(node.id) && !node.isOff && test(session_->state(node.id).status);
    });
  };
  // A step that is being mended may yet bring the column back.
  awaitsColumns_ = anyIs([](Status status) { return status != Status::ready; });
  // Only a fault of the condition itself is told, and the engine may have stopped or run short of memory.
  if (failure.parameter.empty() || anyIs([](Status status) { return status == Status::computing; })) return;
  failure_ = failure;
  if (!awaitsColumns_) {
    commit(sound_ == applied_ ? "" : std::string(sound_), false);
  } else if (std::exchange(selectedRows_, std::nullopt)) {
    emit countChanged();
  }
  emit conditionChanged();
}

}  // namespace warplens::gui
