#pragma once

#include <QObject>
#include <QTimer>

#include "app/gui/jobs/jobs.hpp"

namespace warplens::gui {

/// The requests of one view: one runs and at most one waits, which a newer one replaces. So answers arrive in
/// order, and the last request always gets one. Nothing is delivered once the channel is gone.
class Channel : public QObject {
  Q_OBJECT

 public:
  /// What becomes of the running request when a newer one comes.
  enum class Outdated : std::uint8_t {
    finishes,        ///< And is shown, or a fast drag would starve the view
    finishesIfQuick  ///< Likewise if it is done within a few frames; else it is stopped
  };

  Channel(Jobs& jobs, Lane lane, Outdated policy, QObject* parent = nullptr);
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel() override;

  void submit(const QString& title, Job::Work work);

  /// Runs `compute(executor)` on the worker, then `show` with its answer on the UI thread.
  /// `compute` may outlive the caller, so it must hold copies of what it needs.
  template <class Compute, class Show>
  void request(const QString& title, const Compute& compute, const Show& show) {
    submit(title, [compute, show](const Executor& executor, const Job::Offer& /*offer*/) -> Delivery {
      return [show, answer = std::make_shared<decltype(compute(executor))>(compute(executor))] {
        show(std::move(*answer));
      };
    });
  }

  /// The requests from now on are parts of one work, whose progress is shown even if each is quick.
  void beginSeries() { series_.start(); }

  /// The next request starts only when the user pauses, so that it does not slow a drag.
  void postpone();

  /// Nothing asked for so far will be shown.
  void invalidate();

  /// During a delivery: whether a newer answer is to come.
  [[nodiscard]] bool isBusy() const { return running_ != nullptr || waiting_ != nullptr; }

 signals:
  /// These tell of the latest request only.
  void failed(const warplens::gui::Failure& failure);
  void cancelled();

 private:
  void startWaiting();
  void finish(const Job::Outcome& outcome);

  Jobs* jobs_;
  Lane lane_;
  Outdated policy_;
  std::shared_ptr<Job> running_;
  std::shared_ptr<Job> waiting_;
  bool runningIsStale_ = false;
  bool postponed_ = false;
  QTimer patience_;
  QElapsedTimer series_;
};

}  // namespace warplens::gui
