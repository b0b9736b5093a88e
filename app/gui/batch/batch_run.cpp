#include "app/gui/batch/batch_run.hpp"

#include "app/gui/jobs/files.hpp"
#include "app/model/stand_ins.hpp"

namespace warplens::gui {

BatchRun::BatchRun(BatchOrder order, Jobs& jobs)
    : order_(std::move(order)),
      jobs_(&jobs),
      remote_(jobs.engine().remote()),
      settings_(jobs.engine().settings()),
      names_(model::namesOfInputs(order_.inputs)),
      parts_(awaitFiles(jobs, model::MakeBatchFolderQuery{order_.folder})) {
  settings_.loss.clear();
  mailbox_.post([this] { advance(); });
}

BatchRun::~BatchRun() {
  killEngine();
  engine_.reset();
  if (!isTidied_ && jobs_->engine().host() == host()) {
    askAboutFiles(*jobs_, jobs_, model::TidyBatchFolderQuery{order_.folder},
                  [](std::optional<bool> /*hasTable*/) {});
  }
}

void BatchRun::cancel() {
  if (phase_ != Phase::files && !isPaused_) return;
  isGivenUp_ = phase_ != Phase::files;
  if (phase_ == Phase::files) phase_ = Phase::cancelled;
  killEngine();
  emit progressed({});
  resume();
}

void BatchRun::resume() {
  if (std::exchange(isPaused_, false)) advance();
}

void BatchRun::killEngine() {
  if (!engine_) return;
  awaitsKilledEngine_ = true;
  engine_->kill();
}

void BatchRun::finish() {
  isTidied_ = true;
  if (jobs_->engine().host() != host()) {
    emit finished(tables_);
    return;
  }
  askAboutFiles(*jobs_, this, model::TidyBatchFolderQuery{order_.folder},
                [this](std::optional<bool> hasTable) {
                  // The table of files is written first, so it may exist even if pooling failed.
                  if (tables_.tables.empty() && hasTable == true)
                    tables_.tables.push_back({order_.folder / model::perFileName, std::ssize(files_)});
                  emit finished(tables_);
                });
}

void BatchRun::advance() {
  if (phase_ == Phase::ended || (phase_ == Phase::cancelled && files_.empty())) {
    finish();
    return;
  }
  try {
    if (!engine_) startEngine();
    model::Ask ask{.query = nextQuery()};
    emit progressed({});
    engine_->send(std::move(ask));
    awaitsReply_ = true;
  } catch (const Error& error) {
    tables_.errors.push_back(std::string("the engine cannot take this work: ") + error.what());
    phase_ = Phase::ended;
    if (engine_) {
      killEngine();
    } else {
      advance();
    }
  }
}

model::Query BatchRun::nextQuery() {
  if (const std::size_t at = files_.size(); phase_ == Phase::files && at < names_.size()) {
    model::ApplyStepsQuery query{.source = order_.source,
                                 .poolsRows = order_.poolsRows,
                                 .input = order_.inputs[at],
                                 .name = names_[at],
                                 .partStem = parts_ / std::to_string(at)};
    std::ranges::copy(order_.document.nodes(), std::back_inserter(query.nodes));
    return query;
  }
  phase_ = Phase::pooling;
  while (files_.size() < names_.size()) files_.push_back({names_[files_.size()], true});
  return model::PoolQuery{files_, order_.folder};
}

void BatchRun::startEngine() {
  const auto received = [this](const std::shared_ptr<model::Event>& event, Index /*bytes*/) {
    mailbox_.post([this, event] {
      if (const auto* reply = std::get_if<model::Reply>(event.get())) takeReply(*reply);
      if (const auto* progress = std::get_if<model::Progress>(event.get()))
        emit progressed(QString::fromStdString(progress->stage));
    });
  };
  const auto hasEnded = [this](EngineProcess::End end) {
    mailbox_.post([this, end = std::move(end)] { takeEnd(end); });
  };
  const auto report = [this](const std::string& stage, double /*fraction*/) {
    mailbox_.post([this, stage] { emit progressed(QString::fromStdString(stage)); });
  };
  const remote::Login login{std::bind_front(&Prompter::ask, &jobs_->engine().prompter()), report};
  engine_ =
      std::make_unique<EngineProcess>(remote_, EngineProcess::Listener{login, [] {}, received, hasEnded});
  engine_->send(settings_);
}

void BatchRun::takeReply(const model::Reply& reply) {
  if (!std::exchange(awaitsReply_, false)) return;
  const auto* answer = std::get_if<model::Answer>(&reply.outcome);
  const auto* pooled = std::get_if<model::AnswerTo<model::PoolQuery>>(answer);
  const auto* results = std::get_if<model::AnswerTo<model::ApplyStepsQuery>>(answer);
  if (phase_ == Phase::pooling && pooled != nullptr) {
    tables_ = pooled->value;
  } else if (phase_ != Phase::pooling && results != nullptr) {
    files_.push_back(results->value);
    if (!settings_.loss.empty()) files_.back().notes.push_back(settings_.loss + ", so the CPU was used");
  } else {
    const auto* failure = std::get_if<model::Failure>(&reply.outcome);
    fail(failure != nullptr ? failure->message : "it was stopped");
  }
  if (phase_ == Phase::pooling) phase_ = Phase::ended;
  // After a file that needed the CPU, the next gets an engine with the GPU again.
  const bool wasOnCpu = !std::exchange(settings_.loss, {}).empty();
  if (wasOnCpu || phase_ == Phase::ended) killEngine();
  if (!awaitsKilledEngine_) advance();
}

void BatchRun::takeEnd(const EngineProcess::End& end) {
  engine_.reset();
  awaitsReply_ = false;
  // A server that cannot be reached is no fault of the file, so the run pauses and fails nothing.
  if (end.kind != EngineProcess::End::Kind::stopped && !awaitsKilledEngine_ && !isGivenUp_) {
    isPaused_ = true;
    emit paused(QString::fromStdString(end.reason));
    return;
  }
  const bool isGpuLost = end.status == model::gpuLostStatus || end.status == model::tooLargeForGpuStatus;
  const bool triesCpu = isGpuLost && settings_.loss.empty();
  settings_.loss = triesCpu ? end.reason : "";
  if (!std::exchange(awaitsKilledEngine_, false) && !triesCpu) {
    fail("the engine stopped, because " + end.reason);
    if (phase_ == Phase::pooling) phase_ = Phase::ended;
  }
  advance();
}

void BatchRun::fail(const std::string& reason) {
  if (phase_ != Phase::pooling) {
    files_.push_back({.name = names_[files_.size()], .errors = {reason}});
    return;
  }
  tables_.errors.push_back("the tables could not be pooled: " + reason);
}

}  // namespace warplens::gui
