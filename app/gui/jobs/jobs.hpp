#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>
#include <array>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "app/gui/jobs/worker.hpp"
#include "app/project/backend_choice.hpp"
#include "base/error.hpp"

namespace warplens::gui {

/// Each lane is a thread with a stream of its own, so that a long analysis never holds up a drag, and a
/// 3D view holds up neither. That view's model is made on one lane, while it is drawn on another.
enum class Lane : std::uint8_t { views, lengthy, scenes, rayCasting };

struct Failure {
  QString message;
  /// The parameter that would mend it, if any.
  std::string parameter;
  std::optional<TextPlace> place;
};

/// What a worker hands back, to be run on the UI thread.
using Delivery = std::function<void()>;

/// One piece of work, shared by the UI thread and a worker.
class Job {
 public:
  struct Progress {
    std::string stage;
    double fraction = 0;
  };

  /// Runs on the worker. `offer` sends an interim delivery; `make` is called only when the window is ready
  /// for one.
  using Offer = std::function<void(const std::function<Delivery()>& make)>;
  using Work = std::function<Delivery(const Executor& executor, const Offer& offer)>;

  /// Neither is set if the job was cancelled.
  struct Outcome {
    Delivery delivery;
    std::optional<Failure> failure;
    /// Why the GPU was lost, if that is what cancelled it.
    std::string loss;
  };

  /// `age` may be running already, if the job is a part of some longer work.
  Job(QString title, Work work, QElapsedTimer age)
      : title_(std::move(title)), work_(std::move(work)), age_(age) {
    if (!age_.isValid()) age_.start();
  }

  [[nodiscard]] const QString& title() const { return title_; }
  [[nodiscard]] double milliseconds() const { return static_cast<double>(age_.nsecsElapsed()) / 1e6; }
  /// It has run for long enough that the user should be told.
  [[nodiscard]] bool isLasting() const { return milliseconds() > 200; }
  [[nodiscard]] Progress progress() const;
  void restartClock() { age_.start(); }
  void stop() const { stop_.request_stop(); }

 private:
  friend class Jobs;

  QString title_;
  Work work_;
  QElapsedTimer age_;
  std::stop_source stop_;
  mutable std::mutex mutex_;
  Progress progress_;
};

/// Runs jobs on the lanes, and brings what they give back to the UI thread. Destroying it stops them and
/// waits.
class Jobs : public QObject {
  Q_OBJECT

 public:
  /// `backend` is a value of the field "backend".
  explicit Jobs(std::string backend);
  Jobs(const Jobs&) = delete;
  Jobs& operator=(const Jobs&) = delete;
  ~Jobs() override;

  /// Both callbacks are called on the UI thread; `finished` exactly once, and last.
  void start(Lane lane, const std::shared_ptr<Job>& job, std::function<void(const Delivery&)> interim,
             std::function<void(const Job::Outcome&)> finished);

  /// Runs `rest` on the UI thread, after the input and repaints that are waiting. It cannot be cancelled.
  void inNextTurn(const Delivery& rest);

  void cancelAll();

  /// Asks for `paused`, which comes once no one has asked for a moment and no mouse button is down.
  void awaitPause() { pause_.start(); }
  /// Nothing runs, or waits for a pause or a turn.
  [[nodiscard]] bool isIdle() const { return active_.empty() && !pause_.isActive() && awaitedTurns_ == 0; }

  /// Started and not yet finished, oldest first.
  [[nodiscard]] const std::vector<std::shared_ptr<Job>>& active() const { return active_; }
  [[nodiscard]] const project::BackendChoice& backend() const { return backend_; }

 signals:
  void activityChanged();
  void cancelRequested();
  void paused();
  /// All running work has been stopped, and new work goes to the CPU, where none of the present data is.
  void deviceLost(const QString& reason);

 private:
  struct LaneState {
    /// Made and used by the worker alone, since finding the GPU takes a while.
    std::optional<Executor> executor;
    project::BackendChoice backend;
    Worker worker;
  };

  static Job::Outcome run(LaneState& lane, const project::BackendChoice& backend,
                          const std::shared_ptr<Job>& job, const Job::Offer& offer);
  /// From a worker. Qt's own queue would do, but ThreadSanitizer cannot see its lock.
  void post(Delivery delivery);
  void deliverNext();
  void giveUpGpu(const std::string& loss);
  Job::Offer throttled(std::function<void(const Delivery&)> interim);

  project::BackendChoice backend_;
  std::mutex mutex_;
  std::deque<Delivery> deliveries_;
  std::vector<std::shared_ptr<Job>> active_;
  QTimer pause_;
  int awaitedTurns_ = 0;
  std::array<LaneState, 4> lanes_;
};

}  // namespace warplens::gui
