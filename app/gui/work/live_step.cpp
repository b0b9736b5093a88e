#include "app/gui/work/live_step.hpp"

#include "app/project/catalogue.hpp"
#include "app/project/run_step.hpp"
#include "app/project/step_inputs.hpp"

namespace warplens::gui {
namespace {

using project::StepInputs;
using Status = StepState::Status;

Lane laneOf(const project::Step& step) {
  return project::findAnalysis(step.analysis).pace == project::Analysis::Pace::live ? Lane::views
                                                                                    : Lane::lengthy;
}

}  // namespace

QString StepState::warning() const {
  if (isOnTrack() || !hadResult) return {};
  return status == Status::cancelled ? LiveStep::tr("Cancelled: this is not the finished result.")
                                     : LiveStep::tr("Not updated: this is of earlier settings.");
}

LiveStep::LiveStep(Jobs& jobs, std::shared_ptr<project::Evaluator> evaluator, const project::Step& step)
    : evaluator_(std::move(evaluator)), channel_(jobs, laneOf(step), Channel::Outdated::finishesIfQuick) {
  // Until its first result, the views and the other steps have the volume as it was read.
  state_.hadResult = project::findAnalysis(step.analysis).makes == project::Analysis::Makes::newVoxels;
  connect(&channel_, &Channel::cancelled, this, [this] { setStatus(Status::cancelled); });
  connect(&channel_, &Channel::failed, this, [this](const Failure& failure) {
    state_.failure = failure;
    setStatus(Status::failed);
  });
}

bool LiveStep::isBehind(const project::Step& step, const Dataset& input) const {
  return inputs_ != StepInputs::of(step, input);
}

void LiveStep::hold() {
  channel_.invalidate();
  state_.status = Status::computing;
  held_ = true;
}

void LiveStep::discard() {
  channel_.invalidate();
  state_.result.reset();
}

void LiveStep::refuse(const project::Step& step, const Dataset& input, const Failure& failure) {
  inputs_ = StepInputs::of(step, input);
  channel_.invalidate();
  state_.failure = failure;
  setStatus(failure.message.isEmpty() ? Status::incomplete : Status::failed);
}

void LiveStep::run(const project::Step& step, const Dataset& input) {
  if (project::isIncomplete(step)) {
    refuse(step, input, {});
    return;
  }
  inputs_ = StepInputs::of(step, input);
  stopWanted_ = std::make_shared<std::atomic<bool>>();
  const QString title = QString::fromStdString(project::findAnalysis(step.analysis).title);
  // `this` is used only in deliveries, which the channel drops once it is gone.
  channel_.submit(title,
                  [this, step, input, evaluator = evaluator_, stopWanted = stopWanted_](
                      const Executor& executor, const Job::Offer& offer) -> Delivery {
                    const auto preview = [&](const std::function<project::Result()>& make) {
                      offer([&]() -> Delivery {
                        return [this, result = std::make_shared<const project::Result>(make())] {
                          receive(result, false);
                        };
                      });
                      return !*stopWanted;
                    };
                    QElapsedTimer timer;
                    timer.start();
                    auto result = evaluator->evaluate(executor, input, step, preview);
                    return [this, result, nanoseconds = timer.nsecsElapsed()] {
                      state_.milliseconds = static_cast<double>(nanoseconds) / 1e6;
                      receive(result, true);
                      emit timed();
                    };
                  });
  setStatus(Status::computing);
}

void LiveStep::receive(std::shared_ptr<const project::Result> result, bool isFinal) {
  state_.result = std::move(result);
  state_.hadResult = true;
  state_.status = channel_.isBusy() ? Status::computing : Status::ready;
  emit resultChanged(isFinal);
  emit statusChanged();
}

void LiveStep::setStatus(Status status) {
  held_ = false;
  state_.status = status;
  emit statusChanged();
}

}  // namespace warplens::gui
