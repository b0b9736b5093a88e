#include "app/engine/server/server.hpp"

#include "app/engine/queries/handlers.hpp"
#include "app/engine/replay/batch_handlers.hpp"
#include "app/engine/runtime/machine_share.hpp"
#include "app/engine/server/throttle.hpp"
#include "app/io/files.hpp"

namespace warplens::engine {
namespace {

using model::NodeId;
using model::QueryId;

/// These queries need none of the shards' data, and some change files, so only the first rank answers them.
template <class Query>
constexpr bool isOfFilesOnly =
    Query::lane == model::Lane::folders || std::is_same_v<Query, model::FindInputsQuery> ||
    std::is_same_v<Query, model::PoolQuery> || std::is_same_v<Query, model::PreviewQuery>;

ProgressSink progressOf(QueryId id, const Server::Send& send) {
  return [id, send, throttle = std::make_shared<Throttle>()](std::string_view stage, double fraction) {
    if (throttle->lets()) send(model::Progress{id, std::string(stage), fraction});
  };
}

/// Throws DeviceLost again, since that ends the engine.
model::Reply replyTo(QueryId id, const std::exception_ptr& error) {
  if (isCancellation(error)) return {id, model::QueryCancelled{}};
  try {
    std::rethrow_exception(error);
  } catch (const NotComputed&) {
    return {id, model::NotYetKnown{}};
  } catch (const std::exception&) {
    return {id, model::Failure::from(error)};
  }
}

/// A file must not lack a column that the window shows, or is about to.
void requireColumnSteps(const Scheduler& scheduler, const model::Port& target) {
  for (const NodeId step : scheduler.plan().readingOf(scheduler.document(), target).columnSteps) {
    if (const std::exception_ptr& error = scheduler.slot(step).error) std::rethrow_exception(error);
  }
}

}  // namespace

Server::Server(Runtime& runtime, model::BackendSettings settings, Send send)
    : runtime_(&runtime), settings_(std::move(settings)), send_(std::move(send)) {
  makeScheduler();
}

Server::~Server() {
  for (const Request& request : requests_ | std::views::values) request.stop.request_stop();
}

void Server::makeScheduler() {
  const auto changed = [this] {
    snapshot_.reset();
    publishSoon();
  };
  const auto progress = [send = send_, throttle = std::make_shared<Throttle>()](
                            NodeId id, std::string_view stage, double fraction, bool hasEnded) {
    const bool isStartOrEnd = hasEnded || (stage.empty() && fraction == 0);
    if (isStartOrEnd || throttle->lets()) send(model::Progress{id, std::string(stage), fraction, hasEnded});
  };
  scheduler_ = std::make_unique<Scheduler>(
      *runtime_, Scheduler::Options{.isInteractive = true, .changed = changed, .progress = progress});
}

void Server::take(model::Command command) {
  std::visit([this](auto& one) { this->carryOut(std::move(one)); }, command);
}

void Server::carryOut(const model::BackendSettings& settings) {
  settings_.budget = shareGpus(settings, runtime_->loop.shards()).budget;
  configureGpu(settings_);
}

void Server::carryOut(model::Edit edit) {
  const std::size_t nodesBefore = scheduler_->plan().entries().size();
  if (edit.startsAnew) {
    scheduler_->setDocument({}, {});
    publisher_.forget();
    memos_.clear();
    document_ = {};
  }
  for (const NodeId id : edit.removed) document_.erase(id);
  for (model::Node& node : edit.changed) document_.put(std::move(node));
  std::vector<model::Port> targets;
  for (const model::Node& node : document_.nodes()) {
    if (document_.shows(node.id)) targets.push_back({node.id});
  }
  revision_ = edit.revision;
  std::ranges::move(edit.asksWhenIdle, std::back_inserter(asksWhenIdle_));
  scheduler_->setDocument(document_, std::move(targets),
                          {edit.dragged, {edit.blocked.begin(), edit.blocked.end()}});
  if (edit.cancelsAll) scheduler_->cancelAll();
  for (const NodeId id : edit.rerun) scheduler_->rerun(id);
  for (const NodeId id : edit.stopAndKeep) scheduler_->stopAndKeep(id);
  if (edit.startsAnew || scheduler_->plan().entries().size() < nodesBefore) freeMemory();
}

void Server::carryOut(model::Ask ask) {
  requests_[ask.id] = {};
  std::visit([&](auto& query) { this->begin(ask.id, std::move(query)); }, ask.query);
}

void Server::carryOut(model::Cancel cancel) {
  const auto request = requests_.find(cancel.id);
  if (request == requests_.end()) return;
  request->second.stop.request_stop();
  if (!request->second.scheduler) return;
  requests_.erase(request);
  send_(model::Reply{cancel.id, model::QueryCancelled{}});
}

void Server::carryOut(model::Acknowledge /*acknowledge*/) {
  publisher_.acknowledge();
  publishSoon();
}

const Snapshot& Server::snapshot() {
  if (!snapshot_) snapshot_ = std::make_shared<const Snapshot>(*scheduler_, memos_);
  return *snapshot_;
}

// The update is posted behind the waiting tasks, so that one update covers them all.
void Server::publishSoon() {
  if (std::exchange(isPublishing_, true)) return;
  runtime_->loop.post([this] {
    isPublishing_ = false;
    std::optional<model::Update> update =
        publisher_.nextUpdate(*scheduler_, revision_, std::bind_front(&Server::snapshot, this));
    if (!update) return;
    const bool isIdle = update->isIdle;
    send_(std::move(*update));
    if (!isIdle) return;
    for (model::Ask& ask : std::exchange(asksWhenIdle_, {})) carryOut(std::move(ask));
  });
}

// Work on the closed data may still be ending on either lane.
void Server::freeMemory() {
  std::ignore = snapshot();  // This drops the memos of the nodes that have gone.
  const auto trim = [](LateExecutor& late, const Workers::Post& /*post*/) {
    if (late.device().onGpu()) cuda::trimPool();
    cuda::trimSpilled();
  };
  for (const model::Lane lane : {model::Lane::files, model::Lane::analyses})
    runtime_->workers.post(lane, {.work = trim, .done = [](const std::exception_ptr& /*error*/) {}});
}

template <class Query>
void Server::begin(QueryId id, Query query) {
  std::ignore = snapshot();
  work(id, Query::lane,
       [query = std::move(query), known = snapshot_,
        settings = settings_](const Executor& executor) -> model::Answer {
         if (!isOfFilesOnly<Query>)
           return model::AnswerTo<Query>{answer({executor, *known, settings}, query)};
         if (!executor.shards().isFirst()) return {};
         return model::AnswerTo<Query>{answer({executor.alone(), *known, settings}, query)};
       });
}

void Server::begin(QueryId id, model::EvaluateQuery query) {
  computeThen(id, std::move(query.nodes), {query.target},
              [target = query.target](const Scheduler& scheduler) -> Work {
                std::ignore = scheduler.makerOf({target});
                return [info = scheduler.slot(target).computed->info](const Executor& /*executor*/) {
                  return model::AnswerTo<model::EvaluateQuery>{*info};
                };
              });
}

void Server::begin(QueryId id, model::ExportQuery query) {
  std::vector<model::Node> nodes = std::move(query.nodes);
  computeThen(id, std::move(nodes), query.target, [query](const Scheduler& scheduler) -> Work {
    requireColumnSteps(scheduler, query.target);
    return [query, make = scheduler.makerOf(query.target)](const Executor& executor) {
      io::writeFile(executor, query.path, analyses::toExport(executor, make(executor), query.keepsCrop),
                    {query.guardFormulas});
      return model::AnswerTo<model::ExportQuery>{};
    };
  });
}

void Server::computeThen(QueryId id, std::vector<model::Node> nodes, const model::Port& target,
                         std::function<Work(const Scheduler&)> then) {
  // The scheduler must not be destroyed within its own call.
  const auto proceed = [this, id, then = std::move(then)] {
    const auto request = requests_.find(id);
    if (request == requests_.end() || !request->second.scheduler || !request->second.scheduler->isIdle())
      return;
    const std::unique_ptr<Scheduler> scheduler = std::move(request->second.scheduler);
    try {
      work(id, model::Lane::files, then(*scheduler));
    } catch (const std::exception&) {
      requests_.erase(id);
      send_(replyTo(id, std::current_exception()));
    }
  };
  const auto progress = [sink = progressOf(id, send_)](NodeId /*node*/, std::string_view stage,
                                                       double fraction,
                                                       bool /*hasEnded*/) { sink(stage, fraction); };
  auto& scheduler = requests_.at(id).scheduler = std::make_unique<Scheduler>(
      *runtime_, Scheduler::Options{.liveLane = model::Lane::files,
                                    .changed = [this, proceed] { runtime_->loop.post(proceed); },
                                    .progress = progress});
  model::Document document;
  for (model::Node& node : nodes) document.put(std::move(node));
  scheduler->inherit(*scheduler_);
  scheduler->setDocument(document, {target});
}

// The worker sends the answer itself, so that a large one holds up nothing else.
void Server::work(QueryId id, model::Lane lane, Work work) {
  const auto reply = [id, send = send_, work = std::move(work)](LateExecutor& late,
                                                                const Workers::Post& /*post*/) {
    model::Answer found = work(late.device());
    late.device().finish();
    send(model::Reply{id, std::move(found)});
  };
  const auto done = [this, id](const std::exception_ptr& error) {
    requests_.erase(id);
    if (error) send_(replyTo(id, error));
  };
  runtime_->workers.post(lane, {requests_.at(id).stop.get_token(), progressOf(id, send_), reply, done});
}

}  // namespace warplens::engine
