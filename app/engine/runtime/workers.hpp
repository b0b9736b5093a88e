#pragma once

#include <array>
#include <condition_variable>
#include <deque>
#include <thread>

#include "app/engine/runtime/backend.hpp"
#include "app/engine/runtime/late_executor.hpp"
#include "app/model/queries/lane.hpp"

namespace warplens::engine {

/// It has the threads of the lanes, each with a stream of its own. Destroying it waits for the running tasks,
/// and drops the rest.
class Workers {
 public:
  struct Task {
    std::stop_token stop;
    ProgressSink progress;
    std::function<void(LateExecutor&)> work;
    /// It is called on the worker once the device has finished too, with what was thrown or else with null.
    std::function<void(std::exception_ptr)> done;
  };

  explicit Workers(model::BackendSettings settings);

  void post(model::Lane lane, Task task);

 private:
  struct Queue {
    std::deque<Task> tasks;
    std::condition_variable_any posted;
  };

  void serve(Queue& queue, const std::stop_token& stop);

  model::BackendSettings settings_;
  std::mutex mutex_;
  std::array<Queue, 6> queues_;
  /// These are last, so that they are joined while the rest still exists.
  std::vector<std::jthread> threads_;
};

/// Tells whether that is what work throws when it is asked to stop. If it is a lost GPU, this throws it
/// again.
bool isCancellation(const std::exception_ptr& error);

}  // namespace warplens::engine
