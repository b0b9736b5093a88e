#include "app/engine/queries/snapshot.hpp"

#include "compute/expression/evaluate.hpp"

namespace warplens::engine {
namespace {

using model::NodeId;

template <class Map>
const auto& knownAt(const Map& map, NodeId id) {
  const auto found = map.find(id);
  if (found == map.end()) throw NotComputed();
  return found->second;
}

}  // namespace

Snapshot::Snapshot(const Scheduler& scheduler, Memos& memos) : document_(scheduler.document()) {
  for (const NodeId id : scheduler.plan().entries() | std::views::keys) {
    if (const ComputedPtr& computed = scheduler.slot(id).computed) results_[id] = computed;
    memos_[id] = memos.contains(id) ? memos.at(id) : std::make_shared<Memo>();
  }
  memos = memos_;
  const auto resultOf = [this](NodeId id) { return results_.contains(id) ? results_.at(id) : nullptr; };
  for (const auto& [id, layout] : scheduler.plan().layouts()) {
    if (!document_.shows(id) || !results_.contains(id)) continue;
    const auto steps = layout.steps | std::views::keys;
    tables_[id] = joinColumns(layout, results_.at(id), {steps.begin(), steps.end()}, resultOf);
  }
}

const Computed& Snapshot::result(NodeId id) const {
  return *knownAt(results_, id);
}

const JoinedTable& Snapshot::table(NodeId data) const {
  if (!document_.has(data)) throw NotComputed();
  std::vector<NodeId> versions = document_.versionsOf(data);
  while (versions.size() > 1 && !tables_.contains(versions.back())) versions.pop_back();
  return knownAt(tables_, versions.back());
}

const Volume& Snapshot::volume(NodeId id) const {
  const auto* volume = std::get_if<Volume>(&result(id).result.output);
  if (volume == nullptr) throw Error("the data is no longer a volume");
  return *volume;
}

Memo& Snapshot::memo(NodeId id) const {
  return *knownAt(memos_, id);
}

NamedColumn columnOf(const JoinedTable& table, const std::string& name) {
  const Column* column = table.table.find(name);
  if (column == nullptr) throw NotComputed();
  return {*column, table.columns[column - table.table.columns.data()]};
}

KeyedSelection selectionOf(const Executor& executor, const Snapshot& snapshot, NodeId data,
                           const std::string& condition) {
  const JoinedTable& table = snapshot.table(data);
  const Key key = keyOf(table.keyOfColumns(expression::namesIn(condition)), condition);
  const auto select = [&] {
    Selection selection = selectRows(executor, table.table, {condition, "where"});
    executor.finish();
    return selection;
  };
  return {key, *snapshot.memo(data).get(executor, "selection", key, select)};
}

std::optional<KeyedSelection> shownSelection(const Executor& executor, const Snapshot& snapshot, NodeId data,
                                             const std::string& condition) {
  try {
    if (!condition.empty()) return selectionOf(executor, snapshot, data, condition);
  } catch (const ParameterError&) {
    return std::nullopt;
  }
  return std::nullopt;
}

std::optional<KeyedSelection> selectionForChart(const Executor& executor, const Snapshot& snapshot,
                                                NodeId step, const std::string& condition) {
  const Computed& computed = snapshot.result(step);
  const NodeId data = snapshot.document().dataOf(step);
  const bool hasEveryRow =
      !computed.info->isOfSomeRows && computed.dataKey == snapshot.table(data).base->key();
  return shownSelection(executor, snapshot, data, hasEveryRow ? condition : "");
}

}  // namespace warplens::engine
