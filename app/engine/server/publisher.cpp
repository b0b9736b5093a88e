#include "app/engine/server/publisher.hpp"

namespace warplens::engine {

std::optional<model::Update> Publisher::nextUpdate(Scheduler& scheduler, std::uint64_t revision,
                                                   const std::function<const Snapshot&()>& snapshot) {
  constexpr int mostAhead = 3;
  if (unacknowledged_ >= mostAhead) return std::nullopt;
  model::Update update{.revision = revision, .isIdle = scheduler.isIdle()};
  addNodes(scheduler, update);
  addTables(snapshot(), update);
  if (update.nodes.empty() && update.tables.empty() && revision == revision_ && update.isIdle == wasIdle_)
    return std::nullopt;
  revision_ = revision;
  wasIdle_ = update.isIdle;
  ++unacknowledged_;
  return update;
}

void Publisher::forget() {
  results_.clear();
  tables_.clear();
}

void Publisher::addNodes(Scheduler& scheduler, model::Update& update) {
  std::erase_if(results_,
                [&](const auto& entry) { return !scheduler.plan().entries().contains(entry.first); });
  for (const model::NodeId id : scheduler.takeChanged()) {
    const Scheduler::Slot& slot = scheduler.slot(id);
    model::NodeState state{
        .status = slot.status, .milliseconds = slot.milliseconds, .inputKey = slot.inputKey};
    if (slot.error) state.failure = model::Failure::from(slot.error);
    if (slot.computed && std::exchange(results_[id], slot.computed->info) != slot.computed->info)
      state.result = slot.computed->info;
    update.nodes.push_back({id, std::move(state)});
  }
}

void Publisher::addTables(const Snapshot& snapshot, model::Update& update) {
  std::erase_if(tables_, [&](const auto& entry) { return !snapshot.tables().contains(entry.first); });
  for (const auto& [id, joined] : snapshot.tables()) {
    KeyBuilder builder;
    builder.add(joined.key());
    for (const model::ColumnInfo& column : joined.columns) builder.add(column.maker.value_or(id));
    if (std::exchange(tables_[id], builder.key()) != builder.key())
      update.tables.push_back({id, {joined.base->rows, joined.columns}});
  }
}

}  // namespace warplens::engine
