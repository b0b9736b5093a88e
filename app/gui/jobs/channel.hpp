#pragma once

#include "app/gui/jobs/conversation.hpp"

namespace warplens::gui {

/// A channel has the requests of one view: one runs and at most one waits, which a newer one replaces. So
/// answers arrive in order, and the last request always gets one. Nothing is delivered once the channel is
/// gone.
class Channel : public QObject {
  Q_OBJECT

 public:
  /// It says what becomes of the running request when a newer one comes.
  enum class Outdated : std::uint8_t {
    finishes,        ///< And is shown, or a fast drag would starve the view
    finishesIfQuick  ///< Likewise if it is done within a few frames; else it is stopped
  };

  explicit Channel(Jobs& jobs, Outdated policy = Outdated::finishes, QObject* parent = nullptr);
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel() override;

  /// Calls `show` with the engine's answer. The query is asked again if it came too early, or the engine
  /// ended.
  template <class Query, class Show>
  void ask(const QString& title, Query query, const Show& show) {
    const auto take = [show](model::Answer& answer) {
      if (auto* own = std::get_if<model::AnswerTo<Query>>(&answer)) show(std::move(own->value));
    };
    submit(title, [jobs = jobs_, asked = model::Query(std::move(query)), take](
                      const std::shared_ptr<Job>& job, Jobs::Finished finished) {
      jobs->ask(job, asked, take, std::move(finished));
    });
  }

  /// Runs `compute(stop)` on a thread of the window's, then `show` with its answer on the UI thread.
  /// `compute` may outlive the caller, so it must hold copies of what it needs.
  template <class Compute, class Show>
  void run(LocalLane lane, const QString& title, const Compute& compute, const Show& show) {
    const auto work = [compute, show](const std::stop_token& stop) -> Delivery {
      return [show, answer = std::make_shared<decltype(compute(stop))>(compute(stop))] {
        show(std::move(*answer));
      };
    };
    submit(title, [jobs = jobs_, lane, work](const std::shared_ptr<Job>& job, Jobs::Finished finished) {
      jobs->run(job, lane, work, std::move(finished));
    });
  }

  /// Does the same for `compute(conversation)`, which asks the engine. It starts again if the engine ends.
  template <class Compute, class Show>
  void converse(const QString& title, const Compute& compute, const Show& show) {
    submit(title, [jobs = jobs_, compute, show](const std::shared_ptr<Job>& job, Jobs::Finished finished) {
      const auto work = [compute, show,
                         begun = Conversation(*jobs, job)](const std::stop_token& stop) -> Delivery {
        return [show, answer = compute(begun.stoppingOn(stop))] { show(answer); };
      };
      jobs->run(job, LocalLane::transfers, work, std::move(finished));
    });
  }

  /// A request whose answer is lost then fails with this, and is not made again.
  void neverRepeat(Failure failure) { ifLost_ = std::move(failure); }
  /// The requests from now on are parts of one work, whose progress is shown even if each is quick.
  void beginSeries() { series_.start(); }
  /// The next request starts only when the user pauses, so that it does not slow a drag.
  void postpone();
  /// Nothing asked for so far will be shown.
  void invalidate();
  /// During a delivery, this tells whether a newer answer is to come.
  [[nodiscard]] bool isBusy() const { return running_ != nullptr || waiting_.has_value(); }
  /// It is null while no request runs.
  [[nodiscard]] const Job* running() const { return running_.get(); }

 signals:
  /// These tell of the latest request only.
  void failed(const warplens::model::Failure& failure);
  void cancelled();

 private:
  using Start = std::function<void(const std::shared_ptr<Job>&, Jobs::Finished)>;

  struct Request {
    QString title;
    Start start;
    int interruptions = 0;
  };

  void submit(const QString& title, Start start);
  void startWaiting();
  void finish(Request request, const Jobs::Outcome& outcome);

  Jobs* jobs_;
  Outdated policy_;
  std::shared_ptr<Job> running_;
  /// With none running, it waits for a pause or for the engine's next update.
  std::optional<Request> waiting_;
  std::uint64_t updatesAtStart_ = 0;
  bool runningIsStale_ = false;
  bool postponed_ = false;
  std::optional<Failure> ifLost_;
  QTimer patience_;
  QElapsedTimer series_;
};

}  // namespace warplens::gui
