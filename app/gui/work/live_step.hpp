#pragma once

#include <atomic>

#include "app/gui/jobs/channel.hpp"
#include "app/project/evaluator.hpp"
#include "app/project/step_inputs.hpp"

namespace warplens::gui {

struct StepState {
  enum class Status : std::uint8_t {
    incomplete,  ///< A required field is still blank
    computing,
    ready,
    failed,
    cancelled
  };

  Status status = Status::computing;
  /// The latest to arrive, which is of the present parameters only when the status is ready.
  std::shared_ptr<const project::Result> result;
  /// There has been one, which views may still show.
  bool hadResult = false;
  Failure failure;
  /// How long the last run to finish took.
  std::optional<double> milliseconds;

  /// The result is that of the form, or will be.
  [[nodiscard]] bool isOnTrack() const { return status == Status::ready || status == Status::computing; }
  /// For a view of the result: why it is not on track. Otherwise empty.
  [[nodiscard]] QString warning() const;
};

/// Runs one step on a worker, again and again, and holds what came of it.
class LiveStep : public QObject {
  Q_OBJECT

 public:
  LiveStep(Jobs& jobs, std::shared_ptr<project::Evaluator> evaluator, const project::Step& step);

  [[nodiscard]] const StepState& state() const { return state_; }
  [[nodiscard]] bool isRunning() const { return state_.status == StepState::Status::computing && !held_; }

  void run(const project::Step& step, const Dataset& input);
  [[nodiscard]] bool isHeld() const { return held_; }
  /// Stops any run, and counts as computing until the next one. No signal tells of it.
  void hold();
  /// The next run waits until the user pauses.
  void postpone() { channel_.postpone(); }
  /// Drops the result, and any that is on its way, since the rows that they are of have gone.
  void discard();
  /// In place of a run that cannot be made.
  void refuse(const project::Step& step, const Dataset& input, const Failure& failure);
  /// Whether the last run was on other rows or other arrays than these.
  [[nodiscard]] bool isBehind(const project::Step& step, const Dataset& input) const;

  /// Ends the run at its next preview, with that as its result.
  void stopAndKeep() const { *stopWanted_ = true; }

 signals:
  void statusChanged();
  /// `isFinal` unless it is a preview.
  void resultChanged(bool isFinal);
  void timed();

 private:
  void receive(std::shared_ptr<const project::Result> result, bool isFinal);
  void setStatus(StepState::Status status);

  std::shared_ptr<project::Evaluator> evaluator_;
  StepState state_;
  bool held_ = false;
  project::StepInputs inputs_;
  std::shared_ptr<std::atomic<bool>> stopWanted_ = std::make_shared<std::atomic<bool>>();
  Channel channel_;
};

}  // namespace warplens::gui
