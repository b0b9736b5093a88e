#include "app/engine/graph/scheduler.hpp"

#include "app/analyses/support/columns.hpp"
#include "app/engine/graph/input_failure.hpp"
#include "app/model/chain.hpp"

namespace warplens::engine {
namespace {

using model::NodeId;
using model::Status;

bool isMadeFromHiddenNodes(const model::Document& document, NodeId id) {
  return std::ranges::all_of(document.at(id).inputs | std::views::values, [&](const model::Port& port) {
    return !document.shows(port.node) && isMadeFromHiddenNodes(document, port.node);
  });
}

/// Another step's parameter would be shown beside the wrong control, unless the form has that step's fields.
std::exception_ptr inheritedError(const model::Document& document, NodeId id, NodeId from,
                                  const std::exception_ptr& error) {
  if (!error || std::ranges::count(document.feedersOf(id), from) > 0) return error;
  const model::Node& failed = document.at(from);
  try {
    std::rethrow_exception(error);
  } catch (const InputFailure&) {
    return error;
  } catch (const std::exception&) {
    const std::string cause = model::Failure::from(error).message;
    return failed.isData() ? std::make_exception_ptr(Error(cause))
                           : std::make_exception_ptr(InputFailure(failed.descriptor().title, cause));
  }
}

}  // namespace

void Scheduler::inherit(const Scheduler& other) {
  for (const auto& [id, state] : other.states_) {
    if (state.slot.status != Status::ready) continue;
    states_[id] = {.slot = state.slot, .ended = state.ended};
    if (other.tables_.contains(id)) tables_[id] = other.tables_.at(id);
  }
  sealed_ = other.sealed_;
}

void Scheduler::setDocument(const model::Document& document, std::vector<model::Port> targets, Holds holds) {
  document_ = withoutOffSteps(document);
  targets_ = std::move(targets);
  std::erase_if(targets_, [this](const model::Port& port) { return !document_.has(port.node); });
  holds_ = std::move(holds);
  needsPlan_ = true;
  propagate();
}

void Scheduler::replan() {
  std::erase_if(tables_, [this](const auto& entry) { return !document_.has(entry.first); });
  std::erase_if(sealed_,
                [this](NodeId id) { return !document_.has(id) || !isMadeFromHiddenNodes(document_, id); });
  plan_ = Plan(document_, targets_, tables_, sealed_);
  // What has been inherited is kept, since the plan may grow once a table's columns are known.
  std::erase_if(states_, [this](const auto& entry) {
    const NodeId id = entry.first;
    if (plan_.entries().contains(id) || (document_.has(id) && !options_.isInteractive && !entry.second.job))
      return false;
    if (options_.isInteractive) runtime_->store.release(id);
    running_ -= entry.second.job ? 1 : 0;
    tables_.erase(id);
    sealed_.erase(id);
    changed_.erase(id);
    return true;
  });

  pending_.clear();
  sealable_.clear();
  for (const NodeId id : plan_.entries() | std::views::keys) {
    if (states_.try_emplace(id).second) changed_.insert(id);
    revisit(id);
    const bool isMade = document_.at(id).analysis == model::openAnalysis;
    if (isMade && !sealed_.contains(id) && isMadeFromHiddenNodes(document_, id)) sealable_.push_back(id);
  }
}

void Scheduler::revisit(NodeId id) {
  pending_[plan_.entries().at(id).rank] = id;
}

void Scheduler::propagate() {
  while (needsPlan_ || !pending_.empty() || sealFinishedNodes()) {
    if (std::exchange(needsPlan_, false)) replan();
    if (!pending_.empty()) visit(pending_.extract(pending_.begin()).mapped());
  }
  options_.changed();
}

bool Scheduler::sealFinishedNodes() {
  for (const NodeId id : sealable_) {
    if (slot(id).status == Status::ready && sealed_.insert(id).second) needsPlan_ = true;
  }
  return needsPlan_;
}

ComputedPtr Scheduler::readable(NodeId id) const {
  const auto found = states_.find(id);
  if (found == states_.end()) return nullptr;
  const Slot& one = found->second.slot;
  return one.status == Status::ready || one.status == Status::computing ? one.computed : nullptr;
}

Scheduler::Readiness Scheduler::readinessOf(NodeId id) const {
  const Plan::Entry& entry = plan_.entries().at(id);
  const model::Node& node = document_.at(id);
  if (node.isIncomplete()) return {Slot{Status::incomplete}};
  if (entry.error) return {Slot{.status = Status::failed, .error = entry.error}};

  Readiness readiness;
  const auto await = [&](const Slot& need, Key rows) {
    if (need.status != Status::computing) return;
    const bool canFollow = options_.isInteractive && node.descriptor().isLive && need.computed &&
                           (rows == 0 || need.computed->dataKey == rows);
    readiness.isProvisional = true;
    if (!canFollow) readiness.instead = Slot{Status::computing};
  };
  for (const Plan::Reading& reading : entry.readings | std::views::values) {
    for (const NodeId required : reading.required()) {
      const Slot& need = slot(required);
      if (need.status != Status::ready && need.status != Status::computing)
        return {Slot{.status = need.status, .error = inheritedError(document_, id, required, need.error)}};
      await(need, 0);
    }
    // The columns of a step that has failed are left out, but those of a cancelled one would be there in a
    // replay.
    for (const NodeId step : readiness.instead ? std::vector<NodeId>() : reading.columnSteps) {
      if (slot(step).status == Status::cancelled) return {Slot{Status::cancelled}};
      await(slot(step), slot(reading.table.value_or(step)).computed->key());
    }
  }
  return readiness;
}

void Scheduler::visit(NodeId id) {
  if (sealed_.contains(id)) return;
  State& state = states_.at(id);
  const Readiness readiness = readinessOf(id);
  Slot next = readiness.instead.value_or(Slot{});
  state.wanted.reset();
  bool needsJob = false;
  if (!readiness.instead) {
    try {
      Recipe recipe(document_, plan_, id, std::bind_front(&Scheduler::readable, this), state.memo,
                    runtime_->loop.shards());
      next.inputKey = recipe.inputKey();
      const Key slowKey = recipe.slowKey();
      next.status = pursue(id, std::move(recipe));
      needsJob = next.status == Status::computing && state.job && state.job->slowKey() == slowKey;
      if (next.status == Status::failed) next.error = state.endedWith;
    } catch (const Error&) {
      next = {.status = Status::failed, .error = std::current_exception()};
    }
    if (readiness.isProvisional) next = {Status::computing};
  }
  if (state.job && !needsJob) state.job->stopUnlessQuick();

  const auto message = [](const Slot& one) {
    return one.error ? model::Failure::from(one.error).message : "";
  };
  const bool isSame = next.status == state.slot.status && next.inputKey == state.slot.inputKey &&
                      message(next) == message(state.slot);
  state.slot.status = next.status;
  state.slot.error = next.error;
  state.slot.inputKey = next.inputKey;
  if (!isSame) announce(id);
}

Status Scheduler::pursue(NodeId id, Recipe recipe) {
  State& state = states_.at(id);
  const Key key = recipe.key();
  state.wanted = key;
  if (state.ended == key) return state.endedAs;
  if (ComputedPtr known = runtime_->store.find(runtime_->loop.shards(), key)) {
    state.end(key, known->result.refusal);
    running_ -= std::exchange(state.job, nullptr) ? 1 : 0;
    show(id, std::move(known));
    return state.endedAs;
  }
  if (holds_.blocked.contains(id)) {
    const model::Node& node = document_.at(id);
    throw Error((node.isData() ? node.name + ": " : "") +
                "it has made the engine stop twice, so it was not tried again");
  }
  if (!state.job && !isHeldBack(id)) start(id, std::move(recipe));
  return Status::computing;
}

bool Scheduler::isHeldBack(NodeId id) const {
  const model::Node& node = document_.at(id);
  return holds_.dragged && holds_.dragged != id && !node.isData() && !node.descriptor().isLive &&
         !tables_.contains(node.data().node);
}

void Scheduler::start(NodeId id, Recipe recipe) {
  const model::Node& node = document_.at(id);
  model::Lane lane = node.descriptor().isLive ? options_.liveLane : model::Lane::analyses;
  if (node.isData()) lane = model::Lane::files;
  NodeJob::Listener listener{.finished = std::bind_front(&Scheduler::finish, this, id),
                             .progress = std::bind_front(options_.progress, id)};
  if (options_.isInteractive) {
    listener.preview = [this, id](ComputedPtr preview) {
      State& state = states_.at(id);
      if (state.job->key() != state.wanted || state.ended == state.wanted) return;
      state.ended.reset();
      show(id, std::move(preview));
      propagate();
    };
  }
  states_.at(id).job = std::make_unique<NodeJob>(*runtime_, lane, std::move(recipe), std::move(listener));
  ++running_;
}

void Scheduler::finish(NodeId id, NodeJob::Outcome outcome) {
  State& state = states_.at(id);
  const Key key = std::exchange(state.job, nullptr)->key();
  --running_;
  // An outdated result is shown too, or a fast drag would starve the views, but not over the one that is
  // wanted.
  const bool isWanted = key == state.wanted;
  const bool isOvertaken = !isWanted && state.wanted && state.ended == state.wanted;
  if (outcome.error && isWanted) state.end(key, outcome.error);
  if (outcome.computed && !isOvertaken) {
    state.end(key, outcome.computed->result.refusal);
    constexpr double slowMilliseconds = 100;
    if (options_.isInteractive && outcome.milliseconds >= slowMilliseconds && !document_.at(id).isData())
      runtime_->store.hold(document_.dataOf(id), outcome.computed);
    state.slot.milliseconds = outcome.milliseconds;
    show(id, std::move(outcome.computed));
  }
  revisit(id);
  propagate();
}

void Scheduler::show(NodeId id, ComputedPtr computed) {
  Slot& own = states_.at(id).slot;
  if (runtime_->loop.shards().all(own.computed == computed)) return;
  own.computed = std::move(computed);
  announce(id);

  // Which steps read which depends on the names of the table's columns.
  const auto* table = std::get_if<Table>(&own.computed->result.output);
  if (table == nullptr || !(document_.at(id).isData() || document_.at(id).replacesInput())) {
    needsPlan_ = tables_.erase(id) > 0 || needsPlan_;
  } else if (std::vector<std::string> names = analyses::namesOf(table->columns);
             !tables_.contains(id) || tables_.at(id) != names) {
    tables_[id] = std::move(names);
    needsPlan_ = true;
  }
}

void Scheduler::announce(NodeId id) {
  changed_.insert(id);
  for (const NodeId reader : plan_.entries().at(id).readers) revisit(reader);
}

void Scheduler::cancelAll() {
  for (auto& [id, state] : states_) {
    // A table that is open already is quick to bring up to date, and must not stay that of other rows.
    const bool mustFollow = document_.at(id).isData() && state.slot.computed;
    if (state.slot.status != Status::computing || mustFollow) continue;
    if (state.job) state.job->stop();
    if (!state.wanted || state.ended == state.wanted) continue;
    state.ended = state.wanted;
    state.endedAs = Status::cancelled;
    revisit(id);
  }
  propagate();
}

void Scheduler::rerun(NodeId id) {
  std::set<NodeId> seen;
  for (std::vector<NodeId> left{id}; !left.empty();) {
    const NodeId one = left.back();
    left.pop_back();
    if (!plan_.entries().contains(one) || !seen.insert(one).second) continue;
    if (State& state = states_.at(one); state.endedAs != Status::ready) state.ended.reset();
    revisit(one);
    for (const Plan::Reading& reading : plan_.entries().at(one).readings | std::views::values) {
      std::ranges::copy(reading.required(), std::back_inserter(left));
      std::ranges::copy(reading.columnSteps, std::back_inserter(left));
    }
  }
  propagate();
}

void Scheduler::stopAndKeep(NodeId id) {
  if (states_.contains(id) && states_.at(id).job) states_.at(id).job->stopAndKeep();
}

std::map<NodeId, std::exception_ptr> Scheduler::failures() const {
  std::map<NodeId, std::exception_ptr> errors;
  for (const auto& [id, state] : states_) {
    if (state.slot.error) errors[id] = state.slot.error;
  }
  return errors;
}

analyses::Maker Scheduler::makerOf(const model::Port& port) const {
  const Plan::Reading reading = plan_.readingOf(document_, port);
  for (const NodeId required : reading.required()) {
    if (slot(required).error) std::rethrow_exception(slot(required).error);
    if (slot(required).status != Status::ready)
      throw Error(document_.at(required).descriptor().title + " has not been computed");
  }
  return sourceOf(document_, plan_, reading, std::bind_front(&Scheduler::readable, this)).make;
}

}  // namespace warplens::engine
