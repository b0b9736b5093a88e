#include "app/gui/jobs/engine_link.hpp"

#include "app/gui/jobs/saved_settings.hpp"
#include "app/io/basics/replace_file.hpp"

namespace warplens::gui {
namespace {

/// Tells the user what happens now that an engine has ended.
QString describeRecovery(bool restarts, bool hasLostGpu, bool hasLostLink) {
  if (!restarts) {
    return EngineLink::tr(
        "It keeps stopping, so WarpLens tries again only at your next change. Your work is kept, and can "
        "be saved.");
  }
  if (hasLostGpu) return EngineLink::tr("WarpLens carries on with the CPU, and computes everything again.");
  if (hasLostLink)
    return EngineLink::tr("WarpLens connects again, and computes everything again. Your work is kept.");
  return EngineLink::tr("WarpLens has started another, and computes everything again. Your work is kept.");
}

void addChanges(model::Edit& edit, const model::Document& before, const model::Document& after) {
  for (const model::Node& node : after.nodes()) {
    if (!after.hasSame(node.id, before)) edit.changed.push_back(node);
  }
  for (const model::Node& node : before.nodes()) {
    if (!after.has(node.id)) edit.removed.push_back(node.id);
  }
}

}  // namespace

using model::NodeId;

EngineLink::EngineLink(model::BackendSettings settings, model::Remote remote)
    : settings_(std::move(settings)), remote_(std::move(remote)) {
  connect(&prompter_, &Prompter::asked, this, [this](const std::shared_ptr<Prompt>& prompt) {
    const remote::Question::Kind kind = prompt->question.kind;
    hasPrompted_ = hasPrompted_ ||
                   (kind != remote::Question::Kind::hostKey && kind != remote::Question::Kind::copyEngine);
  });
  start();
}

EngineProcess::Listener EngineLink::makeListener() {
  const auto deliver = [this, generation = generation_](Delivery delivery) {
    mailbox_.post([this, generation, delivery = std::move(delivery)] {
      if (generation == generation_) delivery();
    });
  };
  const auto report = [this, deliver](const std::string& stage, double fraction) {
    deliver([=, this] {
      if (link_.phase == LinkState::Phase::connecting) setLink({link_.phase, stage, fraction});
    });
  };
  const auto received = [this, deliver](const std::shared_ptr<model::Event>& event, Index bytes) {
    deliver([this, bytes, event] {
      latestBytes_ = bytes;
      std::visit([this](auto& one) { this->take(one); }, *event);
    });
  };
  return {
      {std::bind_front(&Prompter::ask, &prompter_), report},
      [this, deliver] { deliver([this] { setLink({}); }); },
      received,
      [this, deliver](EngineProcess::End end) { deliver([this, end = std::move(end)] { takeEnd(end); }); }};
}

void EngineLink::start() {
  ++generation_;
  hasPrompted_ = false;
  try {
    process_ = std::make_unique<EngineProcess>(remote_, makeListener());
  } catch (const Error& error) {
    if (remote_.isUsed()) {
      goOffline(error.what());
      return;
    }
    mailbox_.post([this, reason = QString(error.what())] {
      emit ended(tr("The engine cannot be started: %1. Reinstall WarpLens.").arg(reason));
    });
    return;
  }
  settings_.loss = policy_.loss();
  process_->send(settings_);
  sent_ = {};
  edit_.cancelsAll = false;
  revise();
  for (const model::RemovePartsQuery& parts : leftParts_) {
    ask(parts, [this](const Outcome& outcome) {
      if (outcome && std::holds_alternative<model::Answer>(*outcome)) leftParts_.clear();
    });
  }
  if (remote_.isUsed()) setLink({LinkState::Phase::connecting, "Connecting to " + remote_.name()});
}

void EngineLink::restartIfLocal() {
  if (!process_ && !remote_.isUsed()) start();
}

void EngineLink::stop(const Outcome& outcome) {
  ++generation_;
  const int pid = processId();
  process_.reset();
  prefetcher_ = {};
  isRecovering_ = true;
  for (const NodeId id : std::exchange(running_, {})) emit progressed({.of = id, .hasEnded = true});
  for (auto& [id, pending] : std::exchange(pending_, {})) {
    if (!pending.written.empty() && host().empty()) io::removePartFilesOf(pid, pending.written);
    if (!pending.written.empty() && !host().empty()) leftParts_.push_back({pid, pending.written});
    mailbox_.post([outcome, finished = std::move(pending.finished)] { finished(outcome); });
  }
}

void EngineLink::setLink(LinkState link) {
  link_ = std::move(link);
  emit linkChanged();
}

void EngineLink::goOffline(const std::string& fault) {
  stop(model::NotYetKnown{});
  setLink({LinkState::Phase::offline, fault});
}

void EngineLink::setRemote(const model::Remote& remote) {
  if (remote == remote_) return;
  stop(model::NotYetKnown{});
  policy_ = {};
  const bool isOtherHost = std::exchange(remote_, remote).host != remote.host;
  if (isOtherHost) {
    leftParts_.clear();
    settings_ = model::BackendSettings::from(savedBackendSettings(remote.host));
  }
  restartIfLocal();
  setLink({remote.isUsed() ? LinkState::Phase::offline : LinkState::Phase::connected});
  if (isOtherHost) emit hostChanged();
}

void EngineLink::openLink() {
  if (!process_) start();
}

remote::Traffic EngineLink::traffic() const {
  remote::Traffic traffic = process_ ? process_->traffic() : remote::Traffic();
  traffic.latestMessageBytes = latestBytes_;
  return traffic;
}

void EngineLink::takeEnd(const EngineProcess::End& end) {
  using Kind = EngineProcess::End::Kind;
  if (end.kind == Kind::notStarted) {
    goOffline(end.reason);
    return;
  }
  // A lost link is no fault of the work that was running.
  const bool isLost = end.kind == Kind::linkLost;
  const bool restarts = policy_.takeEnd(end, isLost ? std::set<NodeId>() : running_);
  const std::string fault = isLost ? end.reason : "the engine stopped, because " + end.reason;
  stop(isLost ? Outcome(model::NotYetKnown{}) : std::nullopt);
  // A job in a scheduler's queue, or a second factor, is for the user to ask for. A lost shard ends its whole
  // job, which the user has not asked for, so that is started again.
  const bool needsNewJob = !remote_.launcher.empty() && (remote_.shards == 1 || (isLost && !host().empty()));
  if (remote_.isUsed() && (!restarts || needsNewJob || hasPrompted_)) {
    goOffline(fault);
    return;
  }
  const QString next = describeRecovery(restarts, policy_.loss() != settings_.loss, isLost);
  if (restarts) start();
  const QString text = QString::fromStdString(fault);
  emit ended(text.left(1).toUpper() + text.mid(1) + ". " + next);
}

void EngineLink::setDocument(model::Document document, bool startsAnew) {
  for (const NodeId id : policy_.blocked()) {
    if (startsAnew || !document.has(id) || document.at(id).parameters != document_.at(id).parameters)
      policy_.pardon(id);
  }
  document_ = std::move(document);
  edit_.startsAnew = edit_.startsAnew || startsAnew;
  if (policy_.regainsGpu(startsAnew ? model::Document() : document_) && process_) {
    stop();
    start();
  }
  restartIfLocal();
  revise();
}

void EngineLink::setDragged(std::optional<NodeId> step) {
  if (std::exchange(edit_.dragged, step) != step) revise();
}

void EngineLink::rerun(NodeId id) {
  for (const NodeId blocked : policy_.blocked()) policy_.pardon(blocked);
  edit_.rerun.push_back(id);
  restartIfLocal();
  revise();
}

void EngineLink::stopAndKeep(NodeId id) {
  edit_.stopAndKeep.push_back(id);
  revise();
}

// The edit is sent at once, since it would also cancel any later edit that was merged with it.
void EngineLink::cancelAll() {
  edit_.rerun.clear();
  edit_.cancelsAll = true;
  revise();
  flush();
}

void EngineLink::setBudget(std::optional<Index> bytes) {
  settings_.budget = bytes;
  if (process_) process_->send(settings_);
}

void EngineLink::revise() {
  ++edit_.revision;
  if (!std::exchange(hasUnsentEdit_, true))
    QMetaObject::invokeMethod(this, &EngineLink::flush, Qt::QueuedConnection);
}

void EngineLink::flush() {
  if (!std::exchange(hasUnsentEdit_, false) || !process_) return;
  model::Edit edit = std::exchange(edit_, {.revision = edit_.revision, .dragged = edit_.dragged});
  if (edit.startsAnew) sent_ = {};
  addChanges(edit, sent_, document_);
  edit.blocked = policy_.blocked();
  // In a fast drag, the views' own queries are always under way, and prefetching would only add to them.
  if (remote_.isUsed() && edit.dragged && !edit.changed.empty() && isIdle_ && pending_.empty())
    edit.asksWhenIdle = prefetcher_.asksFor(edit.revision, std::bind_front(&EngineLink::nextQueryId, this));
  sent_ = document_;
  try {
    process_->send(std::move(edit));
  } catch (const Error& error) {
    if (remote_.isUsed()) {
      goOffline({});
    } else {
      stop();
    }
    emit ended(tr("The engine cannot take this work, because %1. Undo the last change.").arg(error.what()));
  }
}

model::QueryId EngineLink::ask(model::Query query, std::function<void(Outcome)> finished) {
  flush();
  const std::optional<model::QueryId> prefetched = remote_.isUsed() ? prefetcher_.claim(query) : std::nullopt;
  const model::QueryId id = prefetched ? *prefetched : nextQueryId();
  const auto* exported = std::get_if<model::ExportQuery>(&query);
  const std::filesystem::path written = exported != nullptr ? exported->path : "";
  const std::size_t kind = query.index();
  if (link_.phase == LinkState::Phase::offline && !process_) {
    mailbox_.post([finished] { finished(model::NotYetKnown{}); });
    return id;
  }
  try {
    if (!process_) throw Error("the engine is not running");
    if (!prefetched) process_->send(model::Ask{id, std::move(query)});
    pending_[id] = {std::move(finished), kind, written};
  } catch (const Error& error) {
    mailbox_.post([finished, failure = model::Failure{error.what()}] { finished(failure); });
  }
  return id;
}

void EngineLink::cancel(model::QueryId id) {
  if (pending_.contains(id)) process_->send(model::Cancel{id});
}

void EngineLink::take(model::Update& update) {
  ++updates_;
  acknowledged_ = update.revision;
  isIdle_ = update.isIdle;
  for (const model::NodeUpdate& node : update.nodes) {
    if (node.state.status == model::Status::ready) policy_.pardon(node.id);
  }
  prefetcher_.beginUpdate(update);
  emit updated(update);
  prefetcher_.endUpdate();
  if (process_) process_->send(model::Acknowledge{});
  if (!isIdle()) return;
  if (pending_.empty()) policy_.takeSuccess();
  if (std::exchange(isRecovering_, false)) emit recovered();
}

void EngineLink::take(const model::Progress& progress) {
  if (const auto* id = std::get_if<NodeId>(&progress.of); id != nullptr && progress.hasEnded) {
    running_.erase(*id);
  } else if (id != nullptr) {
    running_.insert(*id);
  }
  emit progressed(progress);
}

void EngineLink::take(model::Reply& reply) {
  const auto entry = pending_.extract(reply.id);
  if (!entry) return;
  if (const auto* answer = std::get_if<model::Answer>(&reply.outcome);
      answer != nullptr && answer->index() != entry.mapped().kind)
    reply.outcome = model::Failure{"the engine answered another question than it was asked"};
  const bool isAnswered = std::holds_alternative<model::Answer>(reply.outcome);
  entry.mapped().finished(std::move(reply.outcome));
  if (isAnswered && isIdle() && pending_.empty()) policy_.takeSuccess();
}

}  // namespace warplens::gui
