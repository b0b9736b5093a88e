#include "app/gui/jobs/jobs.hpp"

#include <QGuiApplication>
#include <QPointer>

#include "app/gui/jobs/outcome.hpp"

namespace warplens::gui {
namespace {

using Outcome = Jobs::Outcome;

Outcome outcomeOf(EngineLink::Outcome reply, const std::function<void(model::Answer&)>& show) {
  if (!reply) return {Outcome::Kind::interrupted};
  if (const auto* failure = replyAs<Failure>(reply))
    return {.kind = Outcome::Kind::failed, .failure = *failure};
  if (auto* answer = replyAs<model::Answer>(reply)) {
    return {Outcome::Kind::done,
            [show, held = std::make_shared<model::Answer>(std::move(*answer))] { show(*held); }};
  }
  return {std::holds_alternative<model::NotYetKnown>(*reply) ? Outcome::Kind::early
                                                             : Outcome::Kind::cancelled};
}

Outcome outcomeOf(const std::function<Delivery(const std::stop_token&)>& work, const std::stop_token& stop) {
  try {
    return stop.stop_requested() ? Outcome{} : Outcome{Outcome::Kind::done, work(stop)};
  } catch (const Cancelled&) {
    return {};
  } catch (const TryAgain& again) {
    return {again.hasEngineEnded ? Outcome::Kind::interrupted : Outcome::Kind::early};
  } catch (const std::exception&) {
    return {.kind = Outcome::Kind::failed, .failure = Failure::from(std::current_exception())};
  }
}

}  // namespace

void Job::note(const std::string& newStage, double newFraction) {
  stage = newStage;
  fraction = newFraction > 0 ? std::min(newFraction, 1.0) : 0;
  forecast.note(stage, fraction);
}

Jobs::Jobs(model::BackendSettings settings, model::Remote remote)
    : engine_(std::move(settings), std::move(remote)) {
  pause_.setInterval(100);
  connect(&pause_, &QTimer::timeout, this, [this] {
    if (QGuiApplication::mouseButtons() != Qt::NoButton) return;
    pause_.stop();
    emit paused();
  });
  connect(&engine_, &EngineLink::updated, this, &Jobs::activityChanged);
  connect(&engine_, &EngineLink::progressed, this, [this](const model::Progress& progress) {
    if (const auto job = inEngine_.find(progress.of); job != inEngine_.end())
      job->second->note(progress.stage, progress.fraction);
  });
}

Jobs::~Jobs() {
  for (const auto& job : active_) job->stop();
}

void Jobs::begin(const std::shared_ptr<Job>& job) {
  if (!job->age.isValid()) job->age.start();
  active_.push_back(job);
  emit activityChanged();
}

void Jobs::end(const std::shared_ptr<Job>& job) {
  std::erase_if(inEngine_, [&](const auto& entry) { return entry.second == job; });
  std::erase(active_, job);
  emit activityChanged();
}

// Here and in `run`, the job ends after `finished`, so that work which follows leaves no idle moment.
void Jobs::ask(const std::shared_ptr<Job>& job, model::Query query, std::function<void(model::Answer&)> show,
               Finished finished) {
  const model::QueryId id = askWithin(
      job, std::move(query),
      [this, job, show = std::move(show), finished = std::move(finished)](EngineLink::Outcome reply) {
        finished(outcomeOf(std::move(reply), show));
        end(job);
      });
  job->stop = [this, id] { engine_.cancel(id); };
  begin(job);
}

model::QueryId Jobs::askWithin(const std::shared_ptr<Job>& job, model::Query query,
                               std::function<void(EngineLink::Outcome)> finished) {
  const model::QueryId id = engine_.ask(std::move(query), std::move(finished));
  inEngine_[id] = job;
  return id;
}

void Jobs::run(const std::shared_ptr<Job>& job, LocalLane lane,
               std::function<Delivery(const std::stop_token&)> work, Finished finished) {
  const std::stop_source stop;
  job->stop = [stop] { stop.request_stop(); };
  begin(job);
  workers_.at(static_cast<std::size_t>(lane))
      .post([this, job, stop, work = std::move(work), finished = std::move(finished)] {
        mailbox_.post([this, job, finished, outcome = outcomeOf(work, stop.get_token())] {
          finished(outcome);
          end(job);
        });
      });
}

void Jobs::track(model::NodeId id, const QString& title, const model::Progress& progress) {
  const auto known = inEngine_.find(id);
  if (known == inEngine_.end() && !progress.hasEnded) {
    begin(inEngine_[id] = std::make_shared<Job>(Job{.title = title, .stop = [] {}}));
  } else if (known != inEngine_.end() && progress.hasEnded) {
    end(std::shared_ptr(known->second));
  }
}

const Job* Jobs::jobOf(model::NodeId id) const {
  const auto found = inEngine_.find(id);
  return found != inEngine_.end() ? found->second.get() : nullptr;
}

void Jobs::inNextTurn(const QObject* owner, const Delivery& rest) {
  ++awaitedTurns_;
  // A timer with no delay would fire before the other timers that are due.
  QTimer::singleShot(1, this, [this, rest, alive = QPointer(owner)] {
    if (alive) rest();
    --awaitedTurns_;
  });
}

void Jobs::cancelAll() {
  for (const auto& job : active_) job->stop();
  engine_.cancelAll();
  emit cancelRequested();
}

}  // namespace warplens::gui
