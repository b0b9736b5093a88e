#include "app/engine/runtime/event_loop.hpp"

namespace warplens::engine {

void EventLoop::post(Task task) {
  const std::scoped_lock lock(mutex_);
  tasks_.push_back(std::move(task));
  posted_.notify_one();
}

void EventLoop::postAt(Clock::time_point time, Task task) {
  const std::scoped_lock lock(mutex_);
  timed_.emplace(time, std::move(task));
  posted_.notify_one();
}

void EventLoop::runUntil(const std::function<bool()>& isDone) {
  while (!isDone()) takeNext()();
}

EventLoop::Task EventLoop::takeNext() {
  std::unique_lock lock(mutex_);
  while (true) {
    if (!timed_.empty() && timed_.begin()->first <= Clock::now())
      return std::move(timed_.extract(timed_.begin()).mapped());
    if (!tasks_.empty()) break;
    if (timed_.empty()) {
      posted_.wait(lock);
    } else {
      posted_.wait_until(lock, Clock::time_point(timed_.begin()->first));
    }
  }
  Task task = std::move(tasks_.front());
  tasks_.pop_front();
  return task;
}

}  // namespace warplens::engine
