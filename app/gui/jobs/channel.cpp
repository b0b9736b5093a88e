#include "app/gui/jobs/channel.hpp"

#include <QPointer>

namespace warplens::gui {

Channel::Channel(Jobs& jobs, Lane lane, Outdated policy, QObject* parent)
    : QObject(parent), jobs_(&jobs), lane_(lane), policy_(policy) {
  patience_.setSingleShot(true);
  connect(&patience_, &QTimer::timeout, this, [this] { running_->stop(); });
  connect(&jobs, &Jobs::paused, this, [this] {
    if (!std::exchange(postponed_, false) || waiting_ == nullptr) return;
    waiting_->restartClock();
    if (running_ == nullptr) startWaiting();
  });
  connect(&jobs, &Jobs::cancelRequested, this, [this] {
    if (waiting_ == nullptr) return;
    invalidate();
    emit cancelled();
  });
}

Channel::~Channel() {
  invalidate();
}

void Channel::submit(const QString& title, Job::Work work) {
  waiting_ = std::make_shared<Job>(title, std::move(work), series_);
  if (running_ == nullptr) {
    startWaiting();
  } else if (policy_ == Outdated::finishesIfQuick && !patience_.isActive()) {
    constexpr double quickMilliseconds = 150;
    patience_.start(static_cast<int>(std::max(0.0, quickMilliseconds - running_->milliseconds())));
  }
}

void Channel::postpone() {
  postponed_ = true;
  jobs_->awaitPause();
}

void Channel::invalidate() {
  waiting_.reset();
  runningIsStale_ = true;
  if (running_ != nullptr) running_->stop();
}

void Channel::startWaiting() {
  if (postponed_) return;
  running_ = std::exchange(waiting_, nullptr);
  runningIsStale_ = false;
  const QPointer self(this);
  const auto interim = [self](const Delivery& delivery) {
    if (self && !self->runningIsStale_ && self->waiting_ == nullptr) delivery();
  };
  jobs_->start(lane_, running_, interim, [self](const Job::Outcome& outcome) {
    if (self) self->finish(outcome);
  });
}

void Channel::finish(const Job::Outcome& outcome) {
  patience_.stop();
  running_.reset();
  const bool stale = runningIsStale_;
  const bool latest = waiting_ == nullptr;
  if (!latest) startWaiting();  // Before showing, so that the worker computes while the window draws.

  if (stale) return;
  if (outcome.delivery) {
    outcome.delivery();
  } else if (latest && outcome.failure) {
    emit failed(*outcome.failure);
  } else if (latest) {
    emit cancelled();
  }
}

}  // namespace warplens::gui
