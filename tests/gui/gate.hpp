#pragma once

#include <future>

#include "app/gui/jobs/channel.hpp"

namespace warplens::test {

/// Holds work back until it is opened or the work is stopped, so that no test depends on timing.
class Gate {
 public:
  void open() const { state_->opened.set_value(); }

  /// On the worker.
  void pass(const Executor& executor) const {
    state_->reached = true;
    while (opened_.wait_for(std::chrono::milliseconds(1)) == std::future_status::timeout)
      executor.checkStop();
  }

  [[nodiscard]] bool wasReached() const { return state_->reached; }

 private:
  struct State {
    std::promise<void> opened;
    std::atomic<bool> reached = false;
  };

  std::shared_ptr<State> state_ = std::make_shared<State>();
  std::shared_future<void> opened_ = state_->opened.get_future();
};

/// Keeps one lane's worker busy.
class BusyLane : public Gate {
 public:
  BusyLane(gui::Jobs& jobs, gui::Lane lane) : channel_(jobs, lane, gui::Channel::Outdated::finishes) {
    channel_.submit("Waiting", [gate = static_cast<const Gate&>(*this)](const Executor& executor,
                                                                        const gui::Job::Offer& /*offer*/) {
      gate.pass(executor);
      return [] {};
    });
  }

 private:
  gui::Channel channel_;
};

}  // namespace warplens::test
