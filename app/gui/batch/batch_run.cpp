#include "app/gui/batch/batch_run.hpp"

#include <QDir>
#include <csignal>

#include "app/io/basics/errors.hpp"
#include "app/model/stand_ins.hpp"

namespace warplens::gui {

BatchRun::BatchRun(BatchOrder order, model::BackendSettings settings)
    : order_(std::move(order)), settings_(std::move(settings)), names_(model::namesOfInputs(order_.inputs)) {
  io::naming("cannot make " + order_.folder.string(), [&] {
    if (!create_directories(order_.folder)) throw Error("it exists already");
    parts_ = std::make_unique<QTemporaryDir>(QString::fromStdString(order_.folder / ".parts"));
    if (!parts_->isValid()) throw Error(parts_->errorString().toStdString());
  });
  settings_.loss.clear();
  mailbox_.post([this] { advance(); });
}

BatchRun::~BatchRun() {
  killEngine();
  engine_.reset();
  parts_.reset();
  QDir().rmdir(QString::fromStdString(order_.folder));  // It stays if any table is in it.
}

void BatchRun::cancel() {
  if (phase_ != Phase::files) return;
  phase_ = Phase::cancelled;
  killEngine();
  emit progressed({});
}

void BatchRun::killEngine() {
  if (!engine_) return;
  hasKilled_ = true;
  kill(engine_->pid(), SIGKILL);
}

void BatchRun::advance() {
  if (phase_ == Phase::ended || (phase_ == Phase::cancelled && files_.empty())) {
    emit finished(tables_);
    return;
  }
  try {
    if (!engine_) startEngine();
    model::Ask ask{.query = nextQuery()};
    emit progressed({});
    engine_->send(std::move(ask));
  } catch (const Error& error) {
    tables_.errors.push_back(std::string("the engine cannot take this work: ") + error.what());
    phase_ = Phase::ended;
    engine_ ? killEngine() : advance();
  }
}

model::Query BatchRun::nextQuery() {
  if (const std::size_t at = files_.size(); phase_ == Phase::files && at < names_.size()) {
    model::ApplyStepsQuery query{.source = order_.source,
                                 .poolsRows = order_.poolsRows,
                                 .input = order_.inputs[at],
                                 .name = names_[at],
                                 .partStem = parts_->filePath(QString::number(at)).toStdString()};
    std::ranges::copy(order_.document.nodes(), std::back_inserter(query.nodes));
    return query;
  }
  phase_ = Phase::pooling;
  while (files_.size() < names_.size()) files_.push_back({names_[files_.size()], true});
  return model::PoolQuery{files_, order_.folder};
}

void BatchRun::startEngine() {
  const auto received = [this](model::Event event) {
    mailbox_.post([this, event = std::move(event)] {
      if (const auto* reply = std::get_if<model::Reply>(&event)) take(*reply);
      if (const auto* progress = std::get_if<model::Progress>(&event))
        emit progressed(QString::fromStdString(progress->stage));
    });
  };
  const auto hasEnded = [this](EngineProcess::End end) {
    mailbox_.post([this, end = std::move(end)] { takeEnd(end); });
  };
  engine_ = std::make_unique<EngineProcess>(engineProgram(), received, hasEnded);
  engine_->send(settings_);
}

void BatchRun::take(const model::Reply& reply) {
  const auto* answer = std::get_if<model::Answer>(&reply.outcome);
  if (answer == nullptr) {
    const auto* failure = std::get_if<model::Failure>(&reply.outcome);
    fail(failure != nullptr ? failure->message : "it was stopped");
  } else if (phase_ == Phase::pooling) {
    tables_ = std::get<model::AnswerTo<model::PoolQuery>>(*answer).value;
  } else {
    files_.push_back(std::get<model::AnswerTo<model::ApplyStepsQuery>>(*answer).value);
    if (!settings_.loss.empty()) files_.back().notes.push_back(settings_.loss + ", so the CPU was used");
  }
  if (phase_ == Phase::pooling) phase_ = Phase::ended;
  // After a file that needed the CPU, the next gets an engine with the GPU again.
  const bool wasOnCpu = !std::exchange(settings_.loss, {}).empty();
  if (wasOnCpu || phase_ == Phase::ended) killEngine();
  if (!hasKilled_) advance();
}

void BatchRun::takeEnd(const EngineProcess::End& end) {
  engine_.reset();
  const bool isGpuLost = end.status == model::gpuLostStatus || end.status == model::tooLargeForGpuStatus;
  const bool triesCpu = isGpuLost && settings_.loss.empty();
  settings_.loss = triesCpu ? end.reason : "";
  if (!std::exchange(hasKilled_, false) && !triesCpu) {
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
  // This one is written first.
  if (const std::filesystem::path path = order_.folder / model::perFileName; QFileInfo(path).exists())
    tables_.tables.push_back({path, std::ssize(files_)});
}

}  // namespace warplens::gui
