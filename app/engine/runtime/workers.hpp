#pragma once

#include <thread>

#include "app/engine/runtime/backend.hpp"
#include "app/engine/runtime/event_loop.hpp"
#include "app/engine/runtime/late_executor.hpp"
#include "app/model/queries/lane.hpp"

namespace warplens::engine {

/// It has the threads of the lanes, each with a stream and a communicator of its own. Destroying it waits for
/// all tasks, since another rank may have begun them, so ask them to stop first.
class Workers {
 public:
  /// With this, a running task has the event loop do something.
  using Post = std::function<void(EventLoop::Task)>;

  struct Task {
    std::stop_token stop;
    ProgressSink progress;
    std::function<void(LateExecutor&, const Post&)> work;
    /// It is called on the event loop once the device has finished too, with what was thrown on any rank or
    /// else with null.
    std::function<void(const std::exception_ptr&)> done;
  };

  Workers(model::BackendSettings settings, EventLoop& loop);

  /// Call this on the event loop.
  void post(model::Lane lane, Task task);

 private:
  struct Worker {
    model::Lane lane{};
    EventLoop::Source source{};
    Shards shards;
    std::deque<Task> tasks;
    std::condition_variable_any posted;
    /// It is as the event loop knows it, which is the same on all ranks.
    bool isBusy = false;
  };

  void dispatch(model::Lane lane);
  void serve(Worker& worker, const std::stop_token& stop);
  std::exception_ptr run(const Worker& worker, const Task& task, std::optional<Executor>& executor);

  model::BackendSettings settings_;
  EventLoop* loop_;
  std::mutex mutex_;
  std::deque<Worker> workers_;
  /// These are for a lane of several threads, and wait for the first that is free.
  std::map<model::Lane, std::deque<Task>> waiting_;
  /// These are last, so that they are joined while the rest still exists.
  std::vector<std::jthread> threads_;
};

/// Tells whether that is what work throws when it is asked to stop. If it is a lost GPU, this throws it
/// again.
bool isCancellation(const std::exception_ptr& error);

}  // namespace warplens::engine
