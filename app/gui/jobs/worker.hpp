#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace warplens::gui {

/// A thread that runs tasks in turn. Destroying it waits for the running task, and drops the rest.
class Worker {
 public:
  Worker();

  /// The task must not throw.
  void post(std::function<void()> task);

 private:
  void work(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any posted_;
  std::deque<std::function<void()>> tasks_;
  std::jthread thread_;  // Last, so that it is joined while the rest still exists.
};

}  // namespace warplens::gui
