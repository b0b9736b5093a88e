#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <stop_token>

#include "compute/shards/shards.hpp"

namespace warplens::engine {

/// The thread that runs this owns the scheduler's state, and the others post to it. So that state needs no
/// lock.
///
/// Each rank has a loop, and all run their tasks in the order that the first rank saw. So their schedulers
/// decide alike, and give their lanes the same work.
class EventLoop {
 public:
  using Clock = std::chrono::steady_clock;
  using Task = std::function<void()>;

  /// It stands for a thread, which must post the same tasks in the same order on every rank. The workers have
  /// the values from `firstWorker` on.
  enum class Source : std::uint8_t { loop, window, firstWorker };

  explicit EventLoop(Shards shards = {}) : shards_(std::move(shards)) {}

  /// Only the loop's thread may use them.
  [[nodiscard]] const Shards& shards() const { return shards_; }

  /// Any thread may call these. A timed task runs by each rank's own clock, so it may only request a stop.
  void post(Task task, Source source = Source::loop);
  void postAt(Clock::time_point time, Task task);

  /// Runs tasks until `isDone` holds. What a task throws comes out here. Throws Cancelled after a stop.
  void runUntil(const std::function<bool()>& isDone, const std::stop_token& stop = {});

 private:
  struct Posted {
    Source source;
    Task task;
  };

  void agreeOnOrder(const std::stop_token& stop);
  void waitUntil(std::unique_lock<std::mutex>& lock, const std::function<bool()>& isReady);
  Task takeFrom(Source source);

  Shards shards_;
  std::mutex mutex_;
  std::condition_variable posted_;
  std::deque<Posted> tasks_;
  std::multimap<Clock::time_point, Task> timed_;
  /// The next tasks are to come from these.
  std::deque<Source> order_;
};

}  // namespace warplens::engine
