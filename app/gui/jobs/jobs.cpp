#include "app/gui/jobs/jobs.hpp"

#include <QGuiApplication>
#include <atomic>

namespace warplens::gui {

Job::Progress Job::progress() const {
  const std::scoped_lock lock(mutex_);
  return progress_;
}

Jobs::Jobs(std::string backend) : backend_{std::move(backend)} {
  pause_.setInterval(100);
  connect(&pause_, &QTimer::timeout, this, [this] {
    if (QGuiApplication::mouseButtons() != Qt::NoButton) return;
    pause_.stop();
    emit paused();
  });
}

Jobs::~Jobs() {
  for (const auto& job : active_) job->stop();
}

void Jobs::inNextTurn(const Delivery& rest) {
  ++awaitedTurns_;
  QTimer::singleShot(1, this, [this, rest] {  // With no delay, it would come before other timers.
    rest();
    --awaitedTurns_;
  });
}

void Jobs::cancelAll() {
  for (const auto& job : active_) job->stop();
  emit cancelRequested();
}

void Jobs::start(Lane lane, const std::shared_ptr<Job>& job, std::function<void(const Delivery&)> interim,
                 std::function<void(const Job::Outcome&)> finished) {
  active_.push_back(job);
  LaneState& state = lanes_.at(static_cast<std::size_t>(lane));
  state.worker.post([this, &state, backend = backend_, job, offer = throttled(std::move(interim)),
                     finished = std::move(finished)] {
    post([this, job, finished, outcome = run(state, backend, job, offer)] {
      if (!outcome.loss.empty()) giveUpGpu(outcome.loss);
      finished(outcome);  // Before it is erased, so that work which follows from this leaves no idle moment.
      std::erase(active_, job);
      emit activityChanged();
    });
  });
  emit activityChanged();
}

void Jobs::post(Delivery delivery) {
  {
    const std::scoped_lock lock(mutex_);
    deliveries_.push_back(std::move(delivery));
  }
  QMetaObject::invokeMethod(this, &Jobs::deliverNext, Qt::QueuedConnection);
}

void Jobs::deliverNext() {
  std::unique_lock lock(mutex_);
  const Delivery delivery = std::move(deliveries_.front());
  deliveries_.pop_front();
  lock.unlock();
  delivery();
}

void Jobs::giveUpGpu(const std::string& loss) {
  if (!backend_.loss.empty()) return;  // Every lane reports it.
  for (const auto& job : active_) job->stop();
  backend_.loss = loss;
  emit deviceLost(QString::fromStdString(loss));
}

Job::Outcome Jobs::run(LaneState& lane, const project::BackendChoice& backend,
                       const std::shared_ptr<Job>& job, const Job::Offer& offer) {
  try {
    if (std::exchange(lane.backend, backend) != backend) lane.executor.reset();
    if (!lane.executor) lane.executor = backend.makeExecutor();
    const Executor executor =
        lane.executor->watched(job->stop_.get_token(), [job](std::string_view stage, double fraction) {
          const std::scoped_lock lock(job->mutex_);
          job->progress_ = {std::string(stage), fraction};
        });
    executor.checkStop();
    Delivery delivery = job->work_(executor, offer);
    executor.finish();
    return {.delivery = std::move(delivery)};
  } catch (const Cancelled&) {
    return {};
  } catch (const DeviceLost& lost) {
    return {.loss = lost.what()};
  } catch (const ParameterError& error) {
    return {.failure = Failure{error.what(), error.parameter(), error.place()}};
  } catch (const std::bad_alloc&) {
    return {.failure = Failure{tr("there is not enough memory")}};
  } catch (const std::exception& error) {
    return {.failure = Failure{error.what()}};
  }
}

// At most one interim delivery is on its way, and at most one a frame, however fast the worker offers them.
Job::Offer Jobs::throttled(std::function<void(const Delivery&)> interim) {
  constexpr qint64 frameMilliseconds = 30;
  QElapsedTimer sinceLast;
  sinceLast.invalidate();
  return
      [this, interim = std::move(interim), sinceLast,
       underWay = std::make_shared<std::atomic<bool>>(false)](const std::function<Delivery()>& make) mutable {
        if (*underWay || (sinceLast.isValid() && sinceLast.elapsed() < frameMilliseconds)) return;
        *underWay = true;
        post([interim, underWay, delivery = make()] {
          interim(delivery);
          *underWay = false;
        });
        sinceLast.start();
      };
}

}  // namespace warplens::gui
