#include "app/gui/session/loader.hpp"

#include <format>

#include "app/model/edits.hpp"

namespace warplens::gui {
namespace {

/// A project's file may have been replaced by one of another kind.
std::optional<Failure> misfitOfSteps(const model::Document& document, NodeId id, DataKind kind) {
  for (const NodeId step : document.stepsOf(id)) {
    const model::Descriptor& analysis = document.at(step).descriptor();
    if (!analysis.takes(kind)) {
      return Failure{std::format("{}: it is a {}, which {} cannot take", document.at(id).name, nameOf(kind),
                                 analysis.title)};
    }
  }
  return std::nullopt;
}

}  // namespace

Loader::Loader(Session& session, Jobs& jobs) : session_(&session), jobs_(&jobs) {
  connect(session_, &Session::documentChanged, this, &Loader::followDocument);
  connect(session_, &Session::stateChanged, this, &Loader::followState);
  // New data goes at once, even if the engine is about to finish it.
  connect(jobs_, &Jobs::cancelRequested, this, [this] {
    for (const NodeId id : session_->document().allData()) {
      if (entries_.contains(id) && !session_->document().at(id).wasOpened) abandon(id, {});
    }
  });
}

std::vector<NodeId> Loader::failedData() const {
  std::vector<NodeId> failed;
  for (const auto& [id, entry] : entries_) {
    if (entry.hasFailed) failed.push_back(id);
  }
  return failed;
}

void Loader::reload(const std::map<NodeId, std::filesystem::path>& moved) {
  if (!moved.empty()) emit session_->editing(true);
  session_->amend([&](model::Document& document) {
    for (const auto& entry : moved) {
      if (document.has(entry.first))
        document.change(entry.first, [&](model::Node& node) { node.path = entry.second; });
    }
  });
  for (const NodeId id : failedData()) {
    entries_.at(id).hasFailed = false;
    entries_.at(id).key.reset();
    session_->rerun(id);
  }
  for (const NodeId id : session_->document().allData()) {
    if (session_->state(id).status == Status::failed) session_->rerun(id);
  }
}

void Loader::followDocument() {
  const model::Document& document = session_->document();
  for (auto entry = entries_.begin(); entry != entries_.end();) {
    if (document.shows(entry->first)) {
      ++entry;
      continue;
    }
    // Its own signal may have led here.
    entry->second.profiling->invalidate();
    entry->second.profiling->disconnect(this);
    entry->second.profiling->setParent(this);
    entry->second.profiling.release()->deleteLater();
    entry = entries_.erase(entry);
  }
  for (const NodeId id : document.allData()) {
    if (entries_.contains(id)) continue;
    const Channel* channel = (entries_[id].profiling = std::make_unique<Channel>(*jobs_)).get();
    connect(channel, &Channel::failed, this, [this, id](const Failure& failure) { abandon(id, failure); });
    connect(channel, &Channel::cancelled, this, [this, id] {
      // Objects have no banner of their own, and their table must follow their step.
      entries_.at(id).key.reset();
      if (session_->document().measurerOf(id)) {
        followState(id);
      } else {
        abandon(id, {});
      }
    });
  }
}

void Loader::followState(NodeId id) {
  const model::Document& document = session_->document();
  if (!document.has(id) || !document.at(id).isData()) return;
  const NodeState state = session_->state(id);
  if (state.status == Status::ready && state.result) {
    keepFingerprint(id);
    if (entries_.contains(id)) profile(id, *state.result);
  } else if (state.status == Status::computing && state.result && state.result->columnsToCome > 0) {
    if (entries_.contains(id) && !entries_.at(id).needsAllColumns) profile(id, *state.result);
  } else if (entries_.contains(id) && entries_.at(id).isLoaded) {
    // A new engine has not been able to read the file again.
    if (state.status == Status::failed && document.at(id).inputs.empty() &&
        !std::exchange(entries_.at(id).hasFailed, true))
      emit failedToLoad(id, QString::fromStdString(state.failure.message));
  } else if (entries_.contains(id) && state.status != Status::computing) {
    const Failure unfinished{"it needs an analysis that has not finished"};
    const bool wasCancelled = state.status == Status::cancelled && document.at(id).wasOpened;
    abandon(id, wasCancelled ? std::nullopt
                             : std::optional(state.status == Status::failed ? state.failure : unfinished));
  }
}

void Loader::keepFingerprint(NodeId id) {
  const std::string fingerprint = session_->state(id).result->fingerprint;
  if (session_->document().at(id).fingerprint == fingerprint) return;
  session_->amend([&](model::Document& document) {
    if (document.has(id)) document.change(id, [&](model::Node& node) { node.fingerprint = fingerprint; });
  });
}

void Loader::profile(NodeId id, const model::ResultInfo& result) {
  Entry& entry = entries_.at(id);
  if (std::exchange(entry.key, result.key) == result.key && !(entry.isLoaded && entry.hasFailed)) return;
  entry.hasFailed = false;
  if (const auto misfit =
          misfitOfSteps(session_->document(), id, result.volume ? DataKind::volume : DataKind::table)) {
    abandon(id, misfit);
    return;
  }
  const QString title = tr("Opening %1").arg(QString::fromStdString(session_->document().at(id).name));
  entry.profiling->ask(title, model::ProfileQuery{id}, [this, id](const model::Profile& found) {
    entries_.at(id).isLoaded = true;
    emit profiled(id, found);
  });
}

void Loader::abandon(NodeId id, const std::optional<Failure>& failure) {
  Entry& entry = entries_.at(id);
  if (entry.isLoaded || entry.hasFailed || session_->document().measurerOf(id)) return;
  const model::Node data = session_->document().at(id);
  if (data.wasOpened) {
    entry.hasFailed = true;
    emit failedToLoad(id,
                      QString::fromStdString(failure ? failure->message : data.name + ": it was cancelled"));
    return;
  }
  session_->amend([id](model::Document& document) {
    if (document.has(id)) removeNode(document, id);
  });
  if (failure) emit openFailed(data, *failure);
}

}  // namespace warplens::gui
