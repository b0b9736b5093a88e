#pragma once

#include <QElapsedTimer>
#include <QTimer>

#include "app/gui/jobs/engine_link.hpp"
#include "app/model/forecast.hpp"

namespace warplens::gui {

using model::Failure;

/// The window has these threads for its own work. The 3D view's model is made on one while it is drawn on
/// another.
enum class LocalLane : std::uint8_t { scenes, rayCasting, files, transfers };

/// A job is a piece of work that the user may be waiting for: a query, a node, or work of the window's own.
struct Job {
  QString title;
  /// It may have been started earlier, if the job is a part of some longer work.
  QElapsedTimer age;
  std::string stage;
  double fraction = 0;
  model::Forecast forecast;
  /// It is set when the job is started.
  std::function<void()> stop;

  void note(const std::string& newStage, double newFraction);
  [[nodiscard]] double milliseconds() const { return static_cast<double>(age.nsecsElapsed()) / 1e6; }
  /// Tells whether it has run for long enough that the user should be told.
  [[nodiscard]] bool isLasting() const { return milliseconds() > 200; }
};

/// Work on a thread of the window's throws this if it is to start again once the engine has news.
struct TryAgain {
  bool hasEngineEnded = false;
};

/// It starts jobs, and knows all that are under way.
class Jobs : public QObject {
  Q_OBJECT

 public:
  struct Outcome {
    enum class Kind : std::uint8_t {
      done,
      failed,
      cancelled,
      early,       ///< What it is about has not been computed yet
      interrupted  ///< The engine has ended
    };

    Kind kind = Kind::cancelled;
    Delivery delivery;
    Failure failure;
  };

  /// It is called exactly once, on the UI thread.
  using Finished = std::function<void(const Outcome&)>;

  explicit Jobs(model::BackendSettings settings, model::Remote remote = {});
  Jobs(const Jobs&) = delete;
  Jobs& operator=(const Jobs&) = delete;
  ~Jobs() override;

  [[nodiscard]] EngineLink& engine() { return engine_; }

  void ask(const std::shared_ptr<Job>& job, model::Query query, std::function<void(model::Answer&)> show,
           Finished finished);
  void run(const std::shared_ptr<Job>& job, LocalLane lane,
           std::function<Delivery(const std::stop_token&)> work, Finished finished);
  /// The query's progress is shown as that of the job, which goes on after it.
  model::QueryId askWithin(const std::shared_ptr<Job>& job, model::Query query,
                           std::function<void(EngineLink::Outcome)> finished);
  /// Any thread may call this to have something done on the UI thread.
  void post(Delivery delivery) { mailbox_.post(std::move(delivery)); }
  /// Lists a node's work, which the engine starts and stops by itself.
  void track(model::NodeId id, const QString& title, const model::Progress& progress);

  /// Runs `rest` on the UI thread, after the input and repaints that are waiting. It is dropped only if
  /// `owner` has gone.
  void inNextTurn(const QObject* owner, const Delivery& rest);
  void cancelAll();
  /// Asks for `paused`, which comes once no one has asked for a moment and no mouse button is down.
  void awaitPause() { pause_.start(); }

  [[nodiscard]] bool isBusy() const { return !active_.empty() || !engine_.isIdle(); }
  /// Tells whether nothing runs, or waits for a pause or a turn.
  [[nodiscard]] bool isIdle() const { return !isBusy() && !pause_.isActive() && awaitedTurns_ == 0; }
  /// Gives null unless that node is being computed.
  [[nodiscard]] const Job* jobOf(model::NodeId id) const;
  /// The oldest is first.
  [[nodiscard]] const std::vector<std::shared_ptr<Job>>& active() const { return active_; }

 signals:
  void activityChanged();
  void cancelRequested();
  void paused();

 private:
  void begin(const std::shared_ptr<Job>& job);
  void end(const std::shared_ptr<Job>& job);

  EngineLink engine_;
  std::vector<std::shared_ptr<Job>> active_;
  std::map<decltype(model::Progress::of), std::shared_ptr<Job>> inEngine_;
  QTimer pause_;
  int awaitedTurns_ = 0;
  Mailbox mailbox_;
  std::array<Worker, 4> workers_;
};

}  // namespace warplens::gui
