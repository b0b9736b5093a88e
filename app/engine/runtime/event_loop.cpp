#include "app/engine/runtime/event_loop.hpp"

#include "base/error.hpp"

namespace warplens::engine {

void EventLoop::post(Task task, Source source) {
  const std::scoped_lock lock(mutex_);
  tasks_.push_back({source, std::move(task)});
  posted_.notify_one();
}

void EventLoop::postAt(Clock::time_point time, Task task) {
  const std::scoped_lock lock(mutex_);
  timed_.emplace(time, std::move(task));
  posted_.notify_one();
}

void EventLoop::runUntil(const std::function<bool()>& isDone, const std::stop_token& stop) {
  const std::stop_callback wake(stop, [this] { postAt(Clock::now(), [] {}); });
  while (!isDone()) {
    while (order_.empty()) agreeOnOrder(stop);
    const Task task = takeFrom(order_.front());
    order_.pop_front();
    task();
  }
}

void EventLoop::agreeOnOrder(const std::stop_token& stop) {
  std::vector<Source> sources;
  {
    std::unique_lock lock(mutex_);
    waitUntil(lock, [&] { return !tasks_.empty() || stop.stop_requested(); });
    for (const Posted& posted : tasks_) sources.push_back(posted.source);
  }
  // What the loop has posted to itself is the same on all ranks, and so needs no message.
  if (std::ranges::count(sources, Source::loop) > 0 && !shards_.isAlone()) {
    order_.push_back(Source::loop);
    return;
  }
  const auto told = shards_.allGather(std::pair(sources, stop.stop_requested()));
  if (std::ranges::any_of(told, [](const auto& one) { return one.second; })) throw Cancelled{};
  order_.assign(told.front().first.begin(), told.front().first.end());
}

void EventLoop::waitUntil(std::unique_lock<std::mutex>& lock, const std::function<bool()>& isReady) {
  while (true) {
    if (!timed_.empty() && timed_.begin()->first <= Clock::now()) {
      const Task task = std::move(timed_.extract(timed_.begin()).mapped());
      lock.unlock();
      task();
      lock.lock();
    } else if (isReady()) {
      return;
    } else if (timed_.empty()) {
      posted_.wait(lock);
    } else {
      posted_.wait_until(lock, Clock::time_point(timed_.begin()->first));
    }
  }
}

EventLoop::Task EventLoop::takeFrom(Source source) {
  std::unique_lock lock(mutex_);
  const auto first = [&] { return std::ranges::find(tasks_, source, &Posted::source); };
  waitUntil(lock, [&] { return first() != tasks_.end(); });
  Task task = std::move(first()->task);
  tasks_.erase(first());
  return task;
}

}  // namespace warplens::engine
