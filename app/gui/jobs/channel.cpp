#include "app/gui/jobs/channel.hpp"

#include <QPointer>

namespace warplens::gui {

Channel::Channel(Jobs& jobs, Outdated policy, QObject* parent)
    : QObject(parent), jobs_(&jobs), policy_(policy) {
  patience_.setSingleShot(true);
  connect(&patience_, &QTimer::timeout, this, [this] { running_->stop(); });
  connect(&jobs, &Jobs::paused, this, [this] {
    postponed_ = false;
    startWaiting();
  });
  connect(&jobs.engine(), &EngineLink::updated, this, &Channel::startWaiting);
  connect(&jobs, &Jobs::cancelRequested, this, [this] {
    if (!waiting_) return;
    invalidate();
    emit cancelled();
  });
}

Channel::~Channel() {
  invalidate();
}

void Channel::submit(const QString& title, Start start) {
  waiting_ = {title, std::move(start)};
  if (running_ != nullptr && policy_ == Outdated::finishesIfQuick && !patience_.isActive()) {
    constexpr double quickMilliseconds = 150;
    patience_.start(static_cast<int>(std::max(0.0, quickMilliseconds - running_->milliseconds())));
  }
  startWaiting();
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
  if (postponed_ || running_ != nullptr || !waiting_) return;
  const Request request = std::move(*waiting_);
  waiting_.reset();
  running_ = std::make_shared<Job>(request.title, series_);
  runningIsStale_ = false;
  updatesAtStart_ = jobs_->engine().updateCount();
  request.start(running_, [self = QPointer(this), request](const Jobs::Outcome& outcome) {
    if (self) self->finish(request, outcome);
  });
}

void Channel::finish(Request request, const Jobs::Outcome& outcome) {
  using Kind = Jobs::Outcome::Kind;
  patience_.stop();
  running_.reset();
  const bool isStale = runningIsStale_;
  const bool isLatest = !waiting_;
  startWaiting();  // This comes before showing, so that the engine computes while the window draws.
  if (isStale) return;
  if (outcome.kind == Kind::done) outcome.delivery();
  if (outcome.kind == Kind::done || !isLatest) return;

  if (outcome.kind == Kind::failed) {
    emit failed(outcome.failure);
  } else if (outcome.kind == Kind::cancelled) {
    emit cancelled();
  } else if (ifLost_) {
    emit failed(*ifLost_);
  } else if (outcome.kind == Kind::interrupted && ++request.interruptions > 2) {
    emit failed({tr("the engine kept stopping during this work: %1").arg(request.title).toStdString()});
  } else {
    waiting_ = std::move(request);
    if (jobs_->engine().updateCount() != updatesAtStart_) startWaiting();
  }
}

}  // namespace warplens::gui
