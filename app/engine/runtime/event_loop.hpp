#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>

namespace warplens::engine {

/// The thread that runs this owns the scheduler's state, and the others post to it. So that state needs no
/// lock.
class EventLoop {
 public:
  using Clock = std::chrono::steady_clock;
  using Task = std::function<void()>;

  /// Any thread may call these.
  void post(Task task);
  void postAt(Clock::time_point time, Task task);

  /// Runs tasks until `isDone` holds. What a task throws comes out here.
  void runUntil(const std::function<bool()>& isDone);

 private:
  Task takeNext();

  std::mutex mutex_;
  std::condition_variable posted_;
  std::deque<Task> tasks_;
  std::multimap<Clock::time_point, Task> timed_;
};

}  // namespace warplens::engine
