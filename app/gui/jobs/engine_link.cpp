#include "app/gui/jobs/engine_link.hpp"

#include <QCoreApplication>

#include "app/io/basics/replace_file.hpp"

namespace warplens::gui {

using model::NodeId;

std::string engineProgram() {
  return qEnvironmentVariable("WARPLENS_ENGINE", QCoreApplication::applicationDirPath() + "/warplens-engine")
      .toStdString();
}

EngineLink::EngineLink(model::BackendSettings settings) : settings_(std::move(settings)) {
  start();
}

void EngineLink::start() {
  const int generation = ++generation_;
  const auto received = [this, generation](model::Event event) {
    mailbox_.post([this, generation, held = std::make_shared<model::Event>(std::move(event))] {
      if (generation == generation_) std::visit([this](auto& one) { this->take(one); }, *held);
    });
  };
  const auto hasEnded = [this, generation](EngineProcess::End end) {
    mailbox_.post([this, generation, end = std::move(end)] {
      if (generation == generation_) takeEnd(end);
    });
  };
  try {
    process_ = std::make_unique<EngineProcess>(engineProgram(), received, hasEnded);
  } catch (const Error& error) {
    mailbox_.post([this, reason = QString(error.what())] {
      emit ended(tr("The engine cannot be started: %1. Reinstall WarpLens.").arg(reason));
    });
    return;
  }
  settings_.loss = policy_.loss();
  process_->send(settings_);
  sent_ = {};
  revise();
}

void EngineLink::stop() {
  ++generation_;
  const pid_t pid = process_->pid();
  process_.reset();
  isRecovering_ = true;
  for (const NodeId id : std::exchange(running_, {})) emit progressed({.of = id, .hasEnded = true});
  for (auto& [id, pending] : std::exchange(pending_, {})) {
    if (!pending.written.empty()) io::removePartFilesOf(pid, pending.written);
    mailbox_.post([finished = std::move(pending.finished)] { finished(std::nullopt); });
  }
}

void EngineLink::takeEnd(const EngineProcess::End& end) {
  const bool restarts = policy_.takeEnd(end, running_);
  stop();
  QString next = tr("WarpLens has started another, and computes everything again. Your work is kept.");
  if (policy_.loss() != settings_.loss)
    next = tr("WarpLens carries on with the CPU, and computes everything again.");
  if (!restarts) {
    next =
        tr("It keeps stopping, so WarpLens tries again only at your next change. Your work is kept, and can "
           "be saved.");
  }
  if (restarts) start();
  emit ended(tr("The engine stopped, because %1. %2").arg(QString::fromStdString(end.reason), next));
}

void EngineLink::setDocument(model::Document document, bool startsAnew) {
  for (const NodeId id : policy_.blocked()) {
    if (startsAnew || !document.has(id) || document.at(id).parameters != document_.at(id).parameters)
      policy_.pardon(id);
  }
  document_ = std::move(document);
  edit_.startsAnew = edit_.startsAnew || startsAnew;
  if (policy_.regainsGpu(startsAnew ? model::Document() : document_) && process_) stop();
  if (!process_) start();
  revise();
}

void EngineLink::setDragged(std::optional<NodeId> step) {
  if (std::exchange(edit_.dragged, step) != step) revise();
}

void EngineLink::rerun(NodeId id) {
  for (const NodeId blocked : policy_.blocked()) policy_.pardon(blocked);
  edit_.rerun.push_back(id);
  if (!process_) start();
  revise();
}

void EngineLink::stopAndKeep(NodeId id) {
  edit_.stopAndKeep.push_back(id);
  revise();
}

// It is sent at once, so that it does not cancel a later edit too.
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
  for (const model::Node& node : document_.nodes()) {
    if (!document_.hasSame(node.id, sent_)) edit.changed.push_back(node);
  }
  for (const model::Node& node : sent_.nodes()) {
    if (!document_.has(node.id)) edit.removed.push_back(node.id);
  }
  edit.blocked = policy_.blocked();
  sent_ = document_;
  try {
    process_->send(std::move(edit));
  } catch (const Error& error) {
    stop();
    emit ended(tr("The engine cannot take this work, because %1. Undo the last change.").arg(error.what()));
  }
}

model::QueryId EngineLink::ask(model::Query query, std::function<void(Outcome)> finished) {
  flush();
  const auto id = static_cast<model::QueryId>(++lastQuery_);
  const auto* exported = std::get_if<model::ExportQuery>(&query);
  const std::filesystem::path written = exported != nullptr ? exported->path : "";
  try {
    if (!process_) throw Error("the engine is not running");
    process_->send(model::Ask{id, std::move(query)});
    pending_[id] = {std::move(finished), written};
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
  emit updated(update);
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
  const bool isAnswered = std::holds_alternative<model::Answer>(reply.outcome);
  entry.mapped().finished(std::move(reply.outcome));
  if (isAnswered && isIdle() && pending_.empty()) policy_.takeSuccess();
}

}  // namespace warplens::gui
